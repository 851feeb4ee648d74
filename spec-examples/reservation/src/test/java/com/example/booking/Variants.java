package com.example.booking;

/** The service, or a faulty one that {@code -Dvariant=NAME} selects to show a failure. */
final class Variants {
    private Variants() {}

    static BookingRoutes routes(long stock) {
        String variant = System.getProperty("variant", "correct");
        return switch (variant) {
            case "correct" -> new BookingRoutes(new Inventory(stock));
            case "oversells" ->
                new BookingRoutes(new Inventory(stock) {
                    @Override
                    protected boolean isSoldOut() {
                        return stock() < 0;
                    }
                });
            case "no-delete-route" ->
                new BookingRoutes(new Inventory(stock)) {
                    @Override
                    public Response answer(String method, String path, String body) {
                        return method.equals("DELETE") ? new Response(404, "") : super.answer(method, path, body);
                    }
                };
            default -> throw new IllegalArgumentException("No variant named " + variant);
        };
    }
}
