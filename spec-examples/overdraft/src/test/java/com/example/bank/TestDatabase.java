package com.example.bank;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;

/** Embedded H2, or the database at {@code -Djdbc.url=URL}. */
final class TestDatabase {
    private final HikariDataSource pool = new HikariDataSource();

    TestDatabase() throws SQLException {
        pool.setJdbcUrl(System.getProperty("jdbc.url", "jdbc:h2:mem:bank"));
        pool.setMaximumPoolSize(4);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE TABLE IF NOT EXISTS accounts (name VARCHAR PRIMARY KEY, balance BIGINT NOT NULL)");
            System.out.println("Database: " + connection.getMetaData().getDatabaseProductName());
        }
    }

    DataSource getDataSource() {
        return pool;
    }

    /** Replaces all rows of {@code accounts} with {@code balances}. */
    void resetAccounts(Map<String, Long> balances) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement delete = connection.createStatement();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO accounts VALUES (?, ?)")) {
            delete.execute("DELETE FROM accounts");
            for (Map.Entry<String, Long> entry : balances.entrySet()) {
                insert.setString(1, entry.getKey());
                insert.setLong(2, entry.getValue());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}
