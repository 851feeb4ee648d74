package acme;

import java.util.HashMap;
import java.util.Map;

/** Drives a help desk with the named bug, or a correct one for the empty name. */
public class HelpdeskAdapter implements HelpdeskSpec.Adapter {
    private final TicketDesk desk;
    private TicketDesk.Outcome last = TicketDesk.Outcome.OK;

    public HelpdeskAdapter() {
        this(System.getProperty("bug", ""));
    }

    public HelpdeskAdapter(String bug) {
        desk = new TicketDesk(Map.of("ana", 2, "ben", 1), bug);
    }

    @Override
    public void init(HelpdeskSpec.State initial) {}

    @Override
    public void submit(long id) {
        last = desk.submit(id);
    }

    @Override
    public void assignTo(long id, String agent) {
        last = desk.assign(id, agent);
    }

    @Override
    public void escalate(long id) {
        last = desk.escalate(id);
    }

    @Override
    public void askCustomer(long id) {
        last = desk.askCustomer(id);
    }

    @Override
    public void customerReply(long id) {
        last = desk.customerReply(id);
    }

    @Override
    public void resolve(long id) {
        last = desk.resolve(id);
    }

    @Override
    public void reopen(long id) {
        last = desk.reopen(id);
    }

    @Override
    public void merge(long source, long target) {
        last = desk.merge(source, target);
    }

    @Override
    public void tick() {
        last = desk.tick();
    }

    public HelpdeskSpec.State view() {
        Map<Long, HelpdeskSpec.Ticket> tickets = new HashMap<>();
        for (TicketDesk.Case ticket : desk.cases()) {
            tickets.put(ticket.id, ticket(ticket));
        }
        return new HelpdeskSpec.State(tickets, desk.backlog(), desk.breaches(), result());
    }

    private HelpdeskSpec.Ticket ticket(TicketDesk.Case ticket) {
        return new HelpdeskSpec.Ticket(
                status(ticket.stage),
                ticket.urgent,
                ticket.agent == null ? "" : ticket.agent,
                desk.timeLeft(ticket),
                ticket.messages,
                desk.mergedInto(ticket));
    }

    private static HelpdeskSpec.Status status(TicketDesk.Stage stage) {
        return switch (stage) {
            case OPEN -> HelpdeskSpec.Status.Open;
            case WAITING -> HelpdeskSpec.Status.Waiting;
            case RESOLVED -> HelpdeskSpec.Status.Resolved;
            case MERGED -> HelpdeskSpec.Status.Merged;
        };
    }

    private HelpdeskSpec.Result result() {
        return switch (last) {
            case OK -> HelpdeskSpec.Result.Ok;
            case DUPLICATE -> HelpdeskSpec.Result.Duplicate;
            case NOT_FOUND -> HelpdeskSpec.Result.NotFound;
            case WRONG_STATUS -> HelpdeskSpec.Result.WrongStatus;
            case UNASSIGNED -> HelpdeskSpec.Result.Unassigned;
            case AGENT_FULL -> HelpdeskSpec.Result.AgentFull;
            case SAME_TICKET -> HelpdeskSpec.Result.SameTicket;
        };
    }

    @Override
    public void observe(HelpdeskSpec.Check check) {
        HelpdeskSpec.State state = view();
        check.tickets(state.tickets())
                .backlog(state.backlog())
                .breaches(state.breaches())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + desk;
    }
}
