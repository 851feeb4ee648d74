package com.example.bank;

import javax.sql.DataSource;

/** The accounts, or a faulty implementation that {@code -Dvariant=NAME} selects to show a failure. */
final class Variants {
    private Variants() {}

    static Accounts createAccounts(DataSource dataSource) {
        String variant = System.getProperty("variant", "correct");
        return switch (variant) {
            case "correct" -> new Accounts(dataSource);
            case "no-row-lock" ->
                new Accounts(dataSource) {
                    @Override
                    protected String getBalanceQuery() {
                        return "SELECT balance FROM accounts WHERE name = ?";
                    }
                };
            default -> throw new IllegalArgumentException("No variant named " + variant);
        };
    }
}
