package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a connection pool with the named bug, or a correct one for the empty name. */
public class PoolAdapter implements PoolSpec.Adapter {
    private final ConnectionPool.Server server = new ConnectionPool.Server();
    private final ConnectionPool pool;
    private ConnectionPool.Outcome last = ConnectionPool.Outcome.OK;

    public PoolAdapter() {
        this(System.getProperty("bug", ""));
    }

    public PoolAdapter(String bug) {
        pool = new ConnectionPool(server, 2, bug);
    }

    @Override
    public void init(PoolSpec.State initial) {}

    @Override
    public void borrow(String client) {
        last = pool.borrow(client);
    }

    @Override
    public void giveBack(String client) {
        last = pool.giveBack(client);
    }

    @Override
    public void invalidate(String client) {
        last = pool.invalidate(client);
    }

    @Override
    public void cancelWait(String client) {
        last = pool.cancelWait(client);
    }

    @Override
    public void resize(long limit) {
        last = pool.resize(limit);
    }

    @Override
    public void tick() {
        last = pool.tick();
    }

    @Override
    public void restartServer() {
        server.restart();
        last = ConnectionPool.Outcome.OK;
    }

    public PoolSpec.State view() {
        List<PoolSpec.Idle> idle = pool.idle().stream()
                .map(connection -> new PoolSpec.Idle(conn(connection), connection.lastUsed))
                .toList();
        Map<String, PoolSpec.Conn> lent = new HashMap<>();
        pool.leases().forEach((client, connection) -> lent.put(client, conn(connection)));
        List<PoolSpec.Waiter> waiters = pool.waiters().entrySet().stream()
                .map(waiter -> new PoolSpec.Waiter(waiter.getKey(), waiter.getValue()))
                .toList();
        long closed = server.opened - server.sessions.size();
        PoolSpec.Pool conns = new PoolSpec.Pool(pool.limit(), idle, lent, waiters, server.opened, closed);
        return new PoolSpec.State(pool.now(), conns, pool.timeouts(), result());
    }

    private PoolSpec.Conn conn(ConnectionPool.Connection connection) {
        return new PoolSpec.Conn(connection.id, server.ping(connection.id));
    }

    private PoolSpec.Result result() {
        return switch (last) {
            case OK -> PoolSpec.Result.Ok;
            case QUEUED -> PoolSpec.Result.Queued;
            case ALREADY_ACTIVE -> PoolSpec.Result.AlreadyActive;
            case NOT_HOLDING -> PoolSpec.Result.NotHolding;
            case NOT_WAITING -> PoolSpec.Result.NotWaiting;
        };
    }

    @Override
    public void observe(PoolSpec.Check check) {
        PoolSpec.State state = view();
        check.now(state.now()).conns(state.conns()).timeouts(state.timeouts()).lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + pool;
    }
}
