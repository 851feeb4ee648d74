package acme;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Drives a storefront with the named bug, or a correct one for the empty name. */
public class CartAdapter implements CartSpec.Adapter {
    private static final List<String> USERS = List.of("amy", "ben");
    private static final List<String> SKUS = List.of("mug", "tea");

    private final Storefront store;
    private Storefront.Reply last = Storefront.Reply.OK;

    public CartAdapter() {
        this(System.getProperty("bug", ""));
    }

    public CartAdapter(String bug) {
        store = new Storefront(bug);
        store.list("mug", new Storefront.Product(5, 3), 2);
        store.list("tea", new Storefront.Product(8, 8), 1);
        USERS.forEach(store::register);
    }

    @Override
    public void init(CartSpec.State initial) {}

    @Override
    public void addItem(String user, String sku) {
        last = store.changeQuantity(user, sku, 1);
    }

    @Override
    public void removeItem(String user, String sku) {
        last = store.changeQuantity(user, sku, -1);
    }

    @Override
    public void applyCoupon(String user, CartSpec.Coupon coupon) {
        String code = switch (coupon) {
            case NoCoupon -> Storefront.NO_CODE;
            case HalfPrice -> Storefront.HALF;
            case FiveOff -> Storefront.FIVE;
        };
        last = store.applyCode(user, code);
    }

    @Override
    public void checkout(String user) {
        last = store.checkout(user);
    }

    @Override
    public void pay(String user, boolean approved) {
        last = store.pay(user, approved);
    }

    @Override
    public void cancelOrder(String user) {
        last = store.cancelLatestOrder(user);
    }

    @Override
    public void setSale(boolean on) {
        store.setSale(on);
        last = Storefront.Reply.OK;
    }

    public CartSpec.State view() {
        Map<String, CartSpec.Customer> customers = mapBy(USERS, this::customer);
        Map<String, Long> available = mapBy(SKUS, store::available);
        return new CartSpec.State(new CartSpec.Shop(customers, available, store.onSale(), store.takings(), status()));
    }

    private CartSpec.Customer customer(String user) {
        Storefront.Session session = store.session(user);
        CartSpec.Stage stage = session.paying ? CartSpec.Stage.Paying : CartSpec.Stage.Browsing;
        CartSpec.Cart cart = new CartSpec.Cart(items(session.lines), coupon(session.code), stage, session.total);
        List<CartSpec.Order> orders = session.receipts.stream()
                .map(receipt -> new CartSpec.Order(items(receipt.lines()), coupon(receipt.code()), receipt.amount()))
                .toList();
        return new CartSpec.Customer(cart, session.declines, orders);
    }

    private static Map<String, Long> items(Map<String, Long> lines) {
        return mapBy(SKUS, sku -> lines.getOrDefault(sku, 0L));
    }

    private static <V> Map<String, V> mapBy(List<String> keys, Function<String, V> value) {
        return keys.stream().collect(Collectors.toMap(Function.identity(), value));
    }

    private static CartSpec.Coupon coupon(String code) {
        return switch (code) {
            case Storefront.HALF -> CartSpec.Coupon.HalfPrice;
            case Storefront.FIVE -> CartSpec.Coupon.FiveOff;
            default -> CartSpec.Coupon.NoCoupon;
        };
    }

    private CartSpec.Status status() {
        return switch (last) {
            case OK -> CartSpec.Status.Done;
            case NOT_IN_CART -> CartSpec.Status.NotInCart;
            case LINE_FULL -> CartSpec.Status.LineFull;
            case EMPTY_CART -> CartSpec.Status.EmptyCart;
            case WRONG_STAGE -> CartSpec.Status.WrongStage;
            case COUPON_TAKEN -> CartSpec.Status.CouponTaken;
            case OUT_OF_STOCK -> CartSpec.Status.OutOfStock;
            case DECLINED -> CartSpec.Status.Declined;
            case NO_ORDER -> CartSpec.Status.NoOrder;
        };
    }

    @Override
    public void observe(CartSpec.Check check) {
        check.shop(view().shop());
    }

    @Override
    public String toString() {
        return last + " " + store;
    }
}
