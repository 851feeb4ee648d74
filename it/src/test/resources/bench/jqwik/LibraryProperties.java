package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.quintmbt.it.bench.JqwikRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.state.ActionChain;

/** Compares the service with a Java model of {@code library.qnt} after every action. */
class LibraryProperties {
    @Property
    @AddLifecycleHook(JqwikRunner.MeasurementHook.class)
    void matchesModel(@ForAll("createChains") ActionChain<Fixture> chain) {
        chain.withInvariant(fixture -> assertEquals(fixture.getExpectedView(), fixture.adapter.view()))
                .run();
    }

    @Provide
    Arbitrary<ActionChain<Fixture>> createChains() {
        List<String> members = List.of("ann", "bob", "kid");
        List<Long> books = List.of(1L, 2L);
        var requests = Actions.listPairs(members, books);
        var payments = Actions.listPairs(members, List.of(1L, 2L));
        return ActionChain.startWith(Fixture::new)
                .withAction(Actions.createGuarded(
                        "borrow",
                        requests,
                        (f, a) -> f.canBorrow(a.get1(), a.get2()),
                        (f, a) -> f.borrow(a.get1(), a.get2())))
                .withAction(Actions.createGuarded("renew", books, Fixture::canRenew, Fixture::renew))
                .withAction(Actions.createGuarded("giveBack", books, Fixture::canGiveBack, Fixture::giveBack))
                .withAction(Actions.createGuarded(
                        "placeHold",
                        requests,
                        (f, a) -> f.canPlaceHold(a.get1(), a.get2()),
                        (f, a) -> f.placeHold(a.get1(), a.get2())))
                .withAction(Actions.createGuarded(
                        "cancelHold",
                        requests,
                        (f, a) -> f.canCancelHold(a.get1(), a.get2()),
                        (f, a) -> f.cancelHold(a.get1(), a.get2())))
                .withAction(Actions.createGuarded(
                        "pay", payments, (f, a) -> f.canPay(a.get1(), a.get2()), (f, a) -> f.pay(a.get1(), a.get2())))
                .withAction(Actions.create("nextDay", Fixture::advanceDay));
    }

    private static final class Book {
        final List<String> line = new ArrayList<>();
        String borrower = "";
        long dueOn;
        long renewals;
        long fines;
        long keptUntil;

        boolean isOnLoan() {
            return !borrower.isEmpty();
        }

        boolean isKeptFor(String member) {
            return !isOnLoan() && line.indexOf(member) == 0;
        }
    }

    /** Applies each action to the adapter and to the model. */
    static final class Fixture {
        private static final Map<String, Integer> LOAN_LIMITS = Map.of("ann", 2, "bob", 2, "kid", 1);
        private static final long LOAN_DAYS = 1;
        private static final long MAX_RENEWALS = 1;
        private static final long PICKUP_DAYS = 2;
        private static final long MAX_FINE_PER_LOAN = 2;
        private static final long SUSPENSION_THRESHOLD = 2;

        final LibraryAdapter adapter = new LibraryAdapter(JqwikRunner.getBugName());
        private final Map<Long, Book> books = Map.of(1L, new Book(), 2L, new Book());
        private final Map<String, Long> debts = new HashMap<>(Map.of("ann", 0L, "bob", 0L, "kid", 0L));
        private long today;

        boolean canBorrow(String member, long id) {
            Book book = books.get(id);
            return !book.isOnLoan()
                    && (book.line.isEmpty() || book.isKeptFor(member))
                    && isInGoodStanding(member)
                    && books.values().stream()
                                    .filter(other -> other.borrower.equals(member))
                                    .count()
                            < LOAN_LIMITS.get(member);
        }

        void borrow(String member, long id) {
            adapter.borrow(member, id);
            Book book = books.get(id);
            book.borrower = member;
            book.dueOn = today + LOAN_DAYS;
            book.line.remove(member);
            book.keptUntil = 0;
        }

        boolean canRenew(long id) {
            Book book = books.get(id);
            return book.isOnLoan()
                    && isInGoodStanding(book.borrower)
                    && book.line.isEmpty()
                    && book.renewals < MAX_RENEWALS;
        }

        void renew(long id) {
            adapter.renew(id);
            Book book = books.get(id);
            book.dueOn = Math.max(book.dueOn, today) + LOAN_DAYS;
            book.renewals++;
        }

        boolean canGiveBack(long id) {
            return books.get(id).isOnLoan();
        }

        void giveBack(long id) {
            adapter.giveBack(id);
            Book book = books.get(id);
            book.borrower = "";
            book.dueOn = 0;
            book.renewals = 0;
            book.fines = 0;
            restartPickupPeriod(book);
        }

        boolean canPlaceHold(String member, long id) {
            Book book = books.get(id);
            return (book.isOnLoan() || !book.line.isEmpty())
                    && !book.borrower.equals(member)
                    && books.values().stream().noneMatch(other -> other.line.contains(member))
                    && isInGoodStanding(member);
        }

        void placeHold(String member, long id) {
            adapter.placeHold(member, id);
            books.get(id).line.add(member);
        }

        boolean canCancelHold(String member, long id) {
            return books.get(id).line.contains(member);
        }

        void cancelHold(String member, long id) {
            adapter.cancelHold(member, id);
            Book book = books.get(id);
            boolean wasKept = book.isKeptFor(member);
            book.line.remove(member);
            if (wasKept) {
                restartPickupPeriod(book);
            }
        }

        boolean canPay(String member, long amount) {
            return amount <= debts.get(member);
        }

        void pay(String member, long amount) {
            adapter.pay(member, amount);
            debts.merge(member, -amount, Long::sum);
        }

        void advanceDay() {
            adapter.nextDay();
            today++;
            for (Book book : books.values()) {
                if (book.isOnLoan() && book.dueOn < today && book.fines < MAX_FINE_PER_LOAN) {
                    book.fines++;
                    debts.merge(book.borrower, 1L, Long::sum);
                }
                if (book.keptUntil == today) {
                    book.line.removeFirst();
                    restartPickupPeriod(book);
                }
            }
        }

        private boolean isInGoodStanding(String member) {
            return debts.get(member) < SUSPENSION_THRESHOLD;
        }

        private void restartPickupPeriod(Book book) {
            book.keptUntil = book.line.isEmpty() ? 0 : today + PICKUP_DAYS;
        }

        private <V> Map<Long, V> mapBooks(Function<Book, V> getter) {
            return Map.of(1L, getter.apply(books.get(1L)), 2L, getter.apply(books.get(2L)));
        }

        LibraryAdapter.View getExpectedView() {
            return new LibraryAdapter.View(
                    today,
                    mapBooks(book -> book.borrower),
                    mapBooks(book -> book.dueOn),
                    mapBooks(book -> book.renewals),
                    mapBooks(book -> List.copyOf(book.line)),
                    mapBooks(book -> book.keptUntil),
                    Map.copyOf(debts));
        }
    }
}
