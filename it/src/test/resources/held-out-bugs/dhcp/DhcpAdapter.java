package acme;

/** Drives a lease server with the named bug, or a correct one for the empty name. */
public class DhcpAdapter implements DhcpSpec.Adapter {
    private final LeaseServer server;
    private DhcpSpec.Kind kind = DhcpSpec.Kind.Done;
    private long address = LeaseServer.NO_ADDRESS;

    public DhcpAdapter() {
        this(System.getProperty("bug", ""));
    }

    public DhcpAdapter(String bug) {
        server = new LeaseServer(bug);
    }

    @Override
    public void init(DhcpSpec.State initial) {}

    @Override
    public void discover(String client) {
        address = server.discover(client);
        kind = address == LeaseServer.NO_ADDRESS ? DhcpSpec.Kind.Exhausted : DhcpSpec.Kind.Offer;
    }

    @Override
    public void request(String client, long requested) {
        boolean isBound = server.request(client, requested);
        kind = isBound ? DhcpSpec.Kind.Ack : DhcpSpec.Kind.Nak;
        address = isBound ? requested : LeaseServer.NO_ADDRESS;
    }

    @Override
    public void release(String client) {
        recordResult(server.release(client));
    }

    @Override
    public void decline(String client) {
        recordResult(server.decline(client));
    }

    @Override
    public void restart() {
        server.restart();
        recordResult(true);
    }

    @Override
    public void tick() {
        server.tick();
        recordResult(true);
    }

    @Override
    public void observe(DhcpSpec.Check check) {
        check.reply(view());
    }

    private void recordResult(boolean isAccepted) {
        kind = isAccepted ? DhcpSpec.Kind.Done : DhcpSpec.Kind.Ignored;
        address = LeaseServer.NO_ADDRESS;
    }

    public DhcpSpec.Reply view() {
        return new DhcpSpec.Reply(kind, address, server.listFreeAddresses().size());
    }

    @Override
    public String toString() {
        return server.toString();
    }
}
