package acme;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Carts, single-use coupons, stock reservation and checkout. */
final class Storefront {
    static final String NO_CODE = "";
    static final String HALF = "HALF";
    static final String FIVE = "FIVE";

    private static final long MAX_QUANTITY = 2;
    private static final int MAX_DECLINES = 2;
    private static final long FIVE_MINIMUM = 8;

    enum Reply {
        OK,
        NOT_IN_CART,
        LINE_FULL,
        EMPTY_CART,
        WRONG_STAGE,
        COUPON_TAKEN,
        OUT_OF_STOCK,
        DECLINED,
        NO_ORDER
    }

    record Product(long price, long salePrice) {}

    record Receipt(Map<String, Long> lines, String code, long amount) {}

    static final class Session {
        final Map<String, Long> lines = new TreeMap<>();
        final List<Receipt> receipts = new ArrayList<>();
        String code = NO_CODE;
        boolean paying;
        long total;
        int declines;

        @Override
        public String toString() {
            return List.of(lines, receipts, code, paying, total, declines).toString();
        }
    }

    private final String bug;
    private final Map<String, Product> catalogue = new TreeMap<>();
    private final Map<String, Session> sessions = new TreeMap<>();
    private final Map<String, Long> onHand = new TreeMap<>();
    private final Map<String, Long> reserved = new TreeMap<>();
    /** Products found to have none on hand, which checkout refuses without counting again. */
    private final Set<String> soldOut = new TreeSet<>();

    private final Set<String> heldCodes = new TreeSet<>();
    private final Set<String> redeemedCodes = new TreeSet<>();
    private boolean onSale;
    private long takings;

    Storefront(String bug) {
        this.bug = bug;
    }

    void list(String sku, Product product, long stock) {
        catalogue.put(sku, product);
        onHand.put(sku, stock);
        reserved.put(sku, 0L);
    }

    void register(String user) {
        sessions.put(user, new Session());
    }

    Reply changeQuantity(String user, String sku, long by) {
        Session session = session(user);
        long quantity = session.lines.getOrDefault(sku, 0L) + by;
        if (quantity < 0) {
            return Reply.NOT_IN_CART;
        }
        if (quantity > MAX_QUANTITY) {
            return Reply.LINE_FULL;
        }
        if (!bug.equals("edit-releases-new-quantities")) {
            leaveCheckout(session);
        }
        session.lines.compute(sku, (key, old) -> quantity == 0 ? null : quantity);
        if (bug.equals("edit-releases-new-quantities")) {
            leaveCheckout(session);
        }
        reprice(session);
        return Reply.OK;
    }

    Reply applyCode(String user, String code) {
        Session session = session(user);
        if (session.paying) {
            return Reply.WRONG_STAGE;
        }
        if (isTaken(code)) {
            return Reply.COUPON_TAKEN;
        }
        session.code = code;
        if (bug.equals("discounts-stack")) {
            session.total -= discount(code, session.total);
        } else {
            reprice(session);
        }
        return Reply.OK;
    }

    Reply checkout(String user) {
        Session session = session(user);
        if (session.paying) {
            return Reply.WRONG_STAGE;
        }
        if (session.lines.isEmpty()) {
            return Reply.EMPTY_CART;
        }
        if (bug.equals("checkout-overlooks-held-coupon")
                ? redeemedCodes.contains(session.code)
                : isTaken(session.code)) {
            return Reply.COUPON_TAKEN;
        }
        if (!reserve(session.lines)) {
            return Reply.OUT_OF_STOCK;
        }
        if (!session.code.equals(NO_CODE)) {
            heldCodes.add(session.code);
        }
        session.paying = true;
        return Reply.OK;
    }

    Reply pay(String user, boolean approved) {
        Session session = session(user);
        if (!session.paying) {
            return Reply.WRONG_STAGE;
        }
        if (!approved) {
            decline(session);
            return Reply.DECLINED;
        }
        session.receipts.add(new Receipt(new TreeMap<>(session.lines), session.code, session.total));
        takings += session.total;
        adjust(onHand, session.lines, -1);
        if (!session.code.equals(NO_CODE)) {
            redeemedCodes.add(session.code);
        }
        leaveCheckout(session);
        session.lines.clear();
        if (!bug.equals("coupon-stays-in-next-cart")) {
            session.code = NO_CODE;
        }
        reprice(session);
        return Reply.OK;
    }

    Reply cancelLatestOrder(String user) {
        Session session = session(user);
        if (session.receipts.isEmpty()) {
            return Reply.NO_ORDER;
        }
        int index = bug.equals("oldest-order-cancelled") ? 0 : session.receipts.size() - 1;
        Receipt receipt = session.receipts.remove(index);
        takings -= bug.equals("refund-at-todays-price") ? quote(receipt.lines(), receipt.code()) : receipt.amount();
        adjust(onHand, receipt.lines(), 1);
        if (!bug.equals("sold-out-after-cancellation")) {
            soldOut.removeAll(receipt.lines().keySet());
        }
        redeemedCodes.remove(receipt.code());
        return Reply.OK;
    }

    void setSale(boolean on) {
        onSale = on;
        for (Session session : sessions.values()) {
            if (!session.paying || bug.equals("sale-reprices-checkout")) {
                reprice(session);
            }
        }
    }

    private void decline(Session session) {
        session.declines++;
        if (session.declines < MAX_DECLINES) {
            return;
        }
        if (bug.equals("declined-checkout-keeps-coupon")) {
            releaseStock(session);
        } else {
            leaveCheckout(session);
        }
        reprice(session);
    }

    private void leaveCheckout(Session session) {
        if (session.paying) {
            heldCodes.remove(session.code);
            releaseStock(session);
        }
    }

    private void releaseStock(Session session) {
        adjust(reserved, session.lines, -1);
        session.paying = false;
        session.declines = 0;
    }

    private boolean reserve(Map<String, Long> lines) {
        Map<String, Long> done = new TreeMap<>();
        for (Map.Entry<String, Long> line : lines.entrySet()) {
            if (!canSupply(line.getKey(), line.getValue())) {
                if (!bug.equals("failed-reservation-not-undone")) {
                    adjust(reserved, done, -1);
                }
                return false;
            }
            reserved.merge(line.getKey(), line.getValue(), Long::sum);
            done.put(line.getKey(), line.getValue());
        }
        return true;
    }

    private boolean canSupply(String sku, long quantity) {
        if (soldOut.contains(sku)) {
            return false;
        }
        if (onHand.get(sku) == 0) {
            soldOut.add(sku);
        }
        return quantity <= (bug.equals("reservations-not-counted") ? onHand.get(sku) : available(sku));
    }

    private static void adjust(Map<String, Long> counts, Map<String, Long> lines, int sign) {
        lines.forEach((sku, quantity) -> counts.merge(sku, sign * quantity, Long::sum));
    }

    private boolean isTaken(String code) {
        return heldCodes.contains(code) || redeemedCodes.contains(code);
    }

    private void reprice(Session session) {
        session.total = quote(session.lines, session.code);
    }

    private long quote(Map<String, Long> lines, String code) {
        long subtotal = 0;
        for (Map.Entry<String, Long> line : lines.entrySet()) {
            Product product = catalogue.get(line.getKey());
            subtotal += line.getValue() * (onSale ? product.salePrice() : product.price());
        }
        return subtotal - discount(code, subtotal);
    }

    private long discount(String code, long subtotal) {
        boolean spentEnough =
                bug.equals("exact-minimum-gets-no-discount") ? subtotal > FIVE_MINIMUM : subtotal >= FIVE_MINIMUM;
        return switch (code) {
            case HALF -> subtotal / 2;
            case FIVE -> spentEnough ? 5 : 0;
            default -> 0;
        };
    }

    Session session(String user) {
        return sessions.get(user);
    }

    long available(String sku) {
        return onHand.get(sku) - reserved.get(sku);
    }

    boolean onSale() {
        return onSale;
    }

    long takings() {
        return takings;
    }

    @Override
    public String toString() {
        return List.of(sessions, onHand, reserved, soldOut, heldCodes, redeemedCodes, onSale, takings)
                .toString();
    }
}
