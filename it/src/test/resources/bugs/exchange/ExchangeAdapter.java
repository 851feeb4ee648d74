package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a matching engine with the named bug, or a correct one for the empty name. */
public class ExchangeAdapter implements ExchangeSpec.Adapter {
    private static final long CASH_LOT = 4;
    private static final long SHARE_LOT = 2;

    private final MatchingEngine engine;
    private MatchingEngine.Outcome last = MatchingEngine.Outcome.OK;

    public ExchangeAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ExchangeAdapter(String bug) {
        engine = new MatchingEngine(bug, List.of("ann", "bob"));
    }

    @Override
    public void init(ExchangeSpec.State initial) {}

    @Override
    public void deposit(String trader, ExchangeSpec.Asset asset) {
        last = asset == ExchangeSpec.Asset.Cash
                ? engine.deposit(trader, CASH_LOT, 0)
                : engine.deposit(trader, 0, SHARE_LOT);
    }

    @Override
    public void withdraw(String trader) {
        last = engine.withdraw(trader);
    }

    @Override
    public void place(String trader, ExchangeSpec.Side side, long price, long qty) {
        last = engine.place(trader, side == ExchangeSpec.Side.Buy, price, qty);
    }

    @Override
    public void amend(String trader, long id, long price, long qty) {
        last = engine.amend(trader, id, price, qty);
    }

    @Override
    public void cancel(String trader, long id) {
        last = engine.cancel(trader, id);
    }

    @Override
    public void closeDay() {
        last = engine.closeDay();
    }

    public ExchangeSpec.State view() {
        Map<ExchangeSpec.Side, List<ExchangeSpec.Order>> book = new HashMap<>();
        for (ExchangeSpec.Side side : ExchangeSpec.Side.values()) {
            book.put(side, orders(side));
        }
        Map<String, ExchangeSpec.Account> accounts = new HashMap<>();
        engine.wallets()
                .forEach((trader, wallet) ->
                        accounts.put(trader, new ExchangeSpec.Account(wallet.cash, wallet.shares, wallet.unsettled)));
        return new ExchangeSpec.State(book, accounts, result());
    }

    private List<ExchangeSpec.Order> orders(ExchangeSpec.Side side) {
        return engine.depth(side == ExchangeSpec.Side.Buy).stream()
                .map(order -> new ExchangeSpec.Order(order.id, order.trader, side, order.price, order.remaining()))
                .toList();
    }

    private ExchangeSpec.Result result() {
        return switch (last) {
            case OK -> ExchangeSpec.Result.Ok;
            case NO_FUNDS -> ExchangeSpec.Result.NoFunds;
            case TOO_MANY_ORDERS -> ExchangeSpec.Result.TooManyOrders;
            case NOT_FOUND -> ExchangeSpec.Result.NotFound;
            case NOT_OWNER -> ExchangeSpec.Result.NotOwner;
        };
    }

    @Override
    public void observe(ExchangeSpec.Check check) {
        ExchangeSpec.State state = view();
        check.book(state.book()).accounts(state.accounts()).lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + engine;
    }
}
