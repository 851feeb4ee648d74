package com.example.bank;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import javax.sql.DataSource;

/** The balances in the table {@code accounts}. Each public method is one transaction at READ COMMITTED. */
public class Accounts {
    private final DataSource dataSource;

    @FunctionalInterface
    private interface Transaction<T> {
        T run(Connection connection) throws SQLException;
    }

    public Accounts(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /** @throws NoSuchElementException if {@code account} does not exist */
    public void deposit(String account, long amount) throws SQLException {
        runTransaction(connection -> {
            addToBalance(connection, account, amount);
            return null;
        });
    }

    /**
     * Returns false, and changes nothing, if {@code amount} exceeds the balance.
     *
     * @throws NoSuchElementException if {@code account} does not exist
     */
    public boolean withdraw(String account, long amount) throws SQLException {
        return runTransaction(connection -> {
            if (readBalance(connection, account) < amount) {
                return false;
            }
            addToBalance(connection, account, -amount);
            return true;
        });
    }

    public Map<String, Long> listBalances() throws SQLException {
        return runTransaction(connection -> {
            try (PreparedStatement query = connection.prepareStatement("SELECT name, balance FROM accounts");
                    ResultSet rows = query.executeQuery()) {
                Map<String, Long> balances = new TreeMap<>();
                while (rows.next()) {
                    balances.put(rows.getString("name"), rows.getLong("balance"));
                }
                return balances;
            }
        });
    }

    /** {@code FOR UPDATE} locks the row until the commit, so the balance cannot change between check and update. */
    protected String getBalanceQuery() {
        return "SELECT balance FROM accounts WHERE name = ? FOR UPDATE";
    }

    private long readBalance(Connection connection, String account) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(getBalanceQuery())) {
            query.setString(1, account);
            try (ResultSet rows = query.executeQuery()) {
                if (!rows.next()) {
                    throw new NoSuchElementException("No account named " + account);
                }
                return rows.getLong("balance");
            }
        }
    }

    private static void addToBalance(Connection connection, String account, long amount) throws SQLException {
        try (PreparedStatement update =
                connection.prepareStatement("UPDATE accounts SET balance = balance + ? WHERE name = ?")) {
            update.setLong(1, amount);
            update.setString(2, account);
            if (update.executeUpdate() == 0) {
                throw new NoSuchElementException("No account named " + account);
            }
        }
    }

    private <T> T runTransaction(Transaction<T> transaction) throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
            try {
                T result = transaction.run(connection);
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException e) {
                connection.rollback();
                throw e;
            }
        }
    }
}
