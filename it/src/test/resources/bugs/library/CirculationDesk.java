package acme;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Loans, holds and fines. A request that breaks the rules throws {@link IllegalStateException}. */
final class CirculationDesk {
    private static final long LOAN_DAYS = 1;
    private static final int MAX_RENEWALS = 1;
    private static final int MAX_HOLDS = 1;
    private static final long PICKUP_DAYS = 2;
    private static final long FINE_CAP = 2;
    private static final long SUSPENSION_THRESHOLD = 2;

    record Loan(String member, long due, int renewals) {}

    private static final class Account {
        final int loanLimit;
        int loans;
        int holds;
        long balance;
        boolean suspended;

        Account(int loanLimit) {
            this.loanLimit = loanLimit;
        }

        @Override
        public String toString() {
            return List.of(loans, holds, balance, suspended).toString();
        }
    }

    private final String bug;
    private final Map<String, Account> accounts = new TreeMap<>();
    private final Map<Long, Loan> loans = new TreeMap<>();
    private final Map<Long, Deque<String>> holds = new TreeMap<>();
    /** The pickup deadline of each book on the hold shelf. */
    private final Map<Long, Long> holdShelf = new TreeMap<>();

    private final TreeMap<Long, Set<Long>> booksByDueDate = new TreeMap<>();
    private final Map<Long, Set<Long>> booksByPickupDate = new TreeMap<>();
    private final Map<Long, Long> finesByBook = new TreeMap<>();
    private long today;

    CirculationDesk(String bug) {
        this.bug = bug;
    }

    void enrol(String member, int loanLimit) {
        accounts.put(member, new Account(loanLimit));
    }

    void lend(String member, long book) {
        Account account = activeAccount(member);
        require(!loans.containsKey(book), "already on loan");
        require(account.loans < account.loanLimit, "loan limit reached");
        if (holdShelf.containsKey(book)) {
            require(member.equals(holds.get(book).peekFirst()), "kept for another member");
            unshelve(book);
            removeHold(member, book);
            if (!bug.equals("collected-hold-still-counts")) {
                account.holds--;
            }
        }
        account.loans++;
        saveLoan(book, new Loan(member, today + LOAN_DAYS, 0));
    }

    void renew(long book) {
        Loan loan = loans.get(book);
        require(loan != null, "not on loan");
        activeAccount(loan.member());
        require(!holds.containsKey(book), "another member is waiting");
        require(loan.renewals() < MAX_RENEWALS, "no renewals left");
        long from = Math.max(today, loan.due());
        if (bug.equals("early-renewal-counts-from-today")) {
            from = today;
        } else if (bug.equals("late-renewal-counts-from-due-date")) {
            from = loan.due();
        }
        if (!bug.equals("renewal-keeps-old-due-entry")) {
            unindex(booksByDueDate, loan.due(), book);
        }
        saveLoan(book, new Loan(loan.member(), from + LOAN_DAYS, loan.renewals() + 1));
    }

    void checkIn(long book) {
        Loan loan = loans.remove(book);
        require(loan != null, "not on loan");
        unindex(booksByDueDate, loan.due(), book);
        if (!bug.equals("fine-cap-carries-over")) {
            finesByBook.remove(book);
        }
        if (!(bug.equals("wanted-book-still-counts-as-loan") && holds.containsKey(book))) {
            accounts.get(loan.member()).loans--;
        }
        shelveIfWanted(book);
    }

    void placeHold(String member, long book) {
        Account account = activeAccount(member);
        Loan loan = loans.get(book);
        require(loan != null || holdShelf.containsKey(book), "on the open shelf");
        require(loan == null || !loan.member().equals(member), "already borrowed by this member");
        require(account.holds < MAX_HOLDS, "hold limit reached");
        account.holds++;
        holds.computeIfAbsent(book, key -> new ArrayDeque<>()).addLast(member);
        if (bug.equals("new-hold-extends-pickup") && loan == null) {
            unshelve(book);
            shelveIfWanted(book);
        }
    }

    void cancelHold(String member, long book) {
        int position = line(book).indexOf(member);
        require(position >= 0, "no such hold");
        removeHold(member, book);
        accounts.get(member).holds--;
        if (position > 0 || !holdShelf.containsKey(book)) {
            return;
        }
        if (bug.equals("pickup-timer-survives-cancellation")) {
            holdShelf.remove(book);
        } else {
            unshelve(book);
        }
        if (!bug.equals("cancelled-hold-not-passed-on")) {
            shelveIfWanted(book);
        }
    }

    void pay(String member, long amount) {
        Account account = accounts.get(member);
        require(amount > 0 && amount <= account.balance, "more than is owed");
        account.balance -= amount;
        if (account.balance < (bug.equals("part-payment-lifts-no-suspension") ? 1 : SUSPENSION_THRESHOLD)) {
            account.suspended = false;
        }
    }

    void runNightlyJobs() {
        today++;
        Set<Long> overdue = new TreeSet<>();
        booksByDueDate.headMap(today, bug.equals("fined-on-due-date")).values().forEach(overdue::addAll);
        overdue.forEach(this::fine);
        for (long book : List.copyOf(booksByPickupDate.getOrDefault(today, Set.of()))) {
            if (holdShelf.containsKey(book)) {
                lapse(book);
            }
        }
        booksByPickupDate.remove(today);
    }

    private void fine(long book) {
        Loan loan = loans.get(book);
        if (loan == null || finesByBook.getOrDefault(book, 0L) >= FINE_CAP) {
            return;
        }
        finesByBook.merge(book, 1L, Long::sum);
        Account account = accounts.get(loan.member());
        account.balance++;
        if (account.balance >= SUSPENSION_THRESHOLD) {
            account.suspended = true;
        }
    }

    private void lapse(long book) {
        String member = holds.get(book).getFirst();
        unshelve(book);
        removeHold(member, book);
        accounts.get(member).holds--;
        shelveIfWanted(book);
    }

    private void saveLoan(long book, Loan loan) {
        loans.put(book, loan);
        booksByDueDate.computeIfAbsent(loan.due(), day -> new TreeSet<>()).add(book);
    }

    private void removeHold(String member, long book) {
        Deque<String> line = holds.get(book);
        if (bug.equals("cancellation-drops-first-in-line")) {
            line.removeFirst();
        } else {
            line.remove(member);
        }
        if (line.isEmpty()) {
            holds.remove(book);
        }
    }

    private void shelveIfWanted(long book) {
        if (holds.containsKey(book)) {
            long deadline = today + PICKUP_DAYS;
            holdShelf.put(book, deadline);
            booksByPickupDate.computeIfAbsent(deadline, day -> new TreeSet<>()).add(book);
        }
    }

    private void unshelve(long book) {
        unindex(booksByPickupDate, holdShelf.remove(book), book);
    }

    private static void unindex(Map<Long, Set<Long>> index, long day, long book) {
        index.computeIfPresent(day, (key, books) -> books.remove(book) && books.isEmpty() ? null : books);
    }

    private Account activeAccount(String member) {
        Account account = accounts.get(member);
        require(!account.suspended, "account suspended");
        return account;
    }

    private static void require(boolean condition, String reason) {
        if (!condition) {
            throw new IllegalStateException(reason);
        }
    }

    Optional<Loan> loan(long book) {
        return Optional.ofNullable(loans.get(book));
    }

    List<String> line(long book) {
        return holds.containsKey(book) ? List.copyOf(holds.get(book)) : List.of();
    }

    Optional<Long> pickupDeadline(long book) {
        return Optional.ofNullable(holdShelf.get(book));
    }

    long balance(String member) {
        return accounts.get(member).balance;
    }

    long today() {
        return today;
    }

    @Override
    public String toString() {
        return List.of(today, accounts, loans, holds, holdShelf, booksByDueDate, booksByPickupDate, finesByBook)
                .toString();
    }
}
