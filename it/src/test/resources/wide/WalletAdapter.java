public class WalletAdapter implements WalletSpec.Adapter {
    private static final long MAX_BALANCE = 9_000_000_000_000_000_000L;
    private static final long DAILY_LIMIT = 1_000_000_000_000L;

    private final String bug = System.getProperty("bug", "");
    private long balance;
    private long spent;
    private boolean accepted = true;

    @Override
    public void init(WalletSpec.State initial) {}

    @Override
    public void deposit(long amount) {
        accepted = switch (bug) {
            case "maximum-balance-excluded" -> amount < MAX_BALANCE - balance;
            case "deposit-check-overflows" -> balance + amount <= MAX_BALANCE;
            default -> amount <= MAX_BALANCE - balance;
        };
        balance += accepted ? amount : 0;
    }

    @Override
    public void withdraw(long amount) {
        long available = balance + 250_000;
        boolean isCovered = bug.equals("full-overdraft-refused") ? amount < available : amount <= available;
        accepted = isCovered
                && switch (bug) {
                    case "daily-limit-excluded" -> amount < DAILY_LIMIT - spent;
                    case "daily-limit-exceeded-by-one" -> amount - 1 <= DAILY_LIMIT - spent;
                    default -> amount <= DAILY_LIMIT - spent;
                };
        balance -= accepted ? amount : 0;
        spent += accepted ? amount : 0;
    }

    @Override
    public void startDay() {
        spent = 0;
        accepted = true;
    }

    @Override
    public void observe(WalletSpec.Check check) {
        check.balance(balance);
        check.spent(spent);
        check.accepted(accepted);
    }
}
