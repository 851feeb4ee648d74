package acme;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Drives a circulation desk with the named bug, or a correct one for the empty name. */
public class LibraryAdapter implements LibrarySpec.Adapter {
    private static final List<Long> BOOKS = List.of(1L, 2L);
    private static final Map<String, Integer> LOAN_LIMITS = Map.of("ann", 2, "bob", 2, "kid", 1);
    private static final CirculationDesk.Loan NO_LOAN = new CirculationDesk.Loan("", 0, 0);

    /** The desk does not report the fines of a single loan. */
    public record View(
            long today,
            Map<Long, String> borrower,
            Map<Long, Long> dueOn,
            Map<Long, Long> renewals,
            Map<Long, List<String>> line,
            Map<Long, Long> keptUntil,
            Map<String, Long> owes) {}

    private final CirculationDesk desk;

    public LibraryAdapter() {
        this(System.getProperty("bug", ""));
    }

    public LibraryAdapter(String bug) {
        desk = new CirculationDesk(bug);
        LOAN_LIMITS.forEach(desk::enrol);
    }

    @Override
    public void init(LibrarySpec.State initial) {}

    @Override
    public void borrow(String member, long book) {
        desk.lend(member, book);
    }

    @Override
    public void renew(long book) {
        desk.renew(book);
    }

    @Override
    public void giveBack(long book) {
        desk.checkIn(book);
    }

    @Override
    public void placeHold(String member, long book) {
        desk.placeHold(member, book);
    }

    @Override
    public void cancelHold(String member, long book) {
        desk.cancelHold(member, book);
    }

    @Override
    public void pay(String member, long amount) {
        desk.pay(member, amount);
    }

    @Override
    public void nextDay() {
        desk.runNightlyJobs();
    }

    public View view() {
        return new View(
                desk.today(),
                mapBy(BOOKS, book -> loan(book).member()),
                mapBy(BOOKS, book -> loan(book).due()),
                mapBy(BOOKS, book -> (long) loan(book).renewals()),
                mapBy(BOOKS, desk::line),
                mapBy(BOOKS, book -> desk.pickupDeadline(book).orElse(0L)),
                mapBy(LOAN_LIMITS.keySet(), desk::balance));
    }

    private CirculationDesk.Loan loan(long book) {
        return desk.loan(book).orElse(NO_LOAN);
    }

    private static <K, V> Map<K, V> mapBy(Collection<K> keys, Function<K, V> value) {
        return keys.stream().collect(Collectors.toMap(Function.identity(), value));
    }

    @Override
    public void observe(LibrarySpec.Check check) {
        View view = view();
        check.today(view.today())
                .borrower(view.borrower())
                .dueOn(view.dueOn())
                .renewals(view.renewals())
                .line(view.line())
                .keptUntil(view.keptUntil())
                .owes(view.owes());
    }

    @Override
    public String toString() {
        return desk.toString();
    }
}
