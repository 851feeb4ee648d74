package acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import acme.CartSpec.Coupon;
import acme.CartSpec.Order;
import acme.CartSpec.Stage;
import acme.CartSpec.Status;
import dev.quintmbt.it.bench.JqwikRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.state.ActionChain;

/** Compares the service with a Java model of {@code cart.qnt} after every action. */
class CartProperties {
    @Property
    @AddLifecycleHook(JqwikRunner.MeasurementHook.class)
    void matchesModel(@ForAll("createChains") ActionChain<Fixture> chain) {
        chain.withInvariant(fixture -> assertEquals(fixture.getExpectedView(), fixture.adapter.view()))
                .run();
    }

    @Provide
    Arbitrary<ActionChain<Fixture>> createChains() {
        Arbitrary<String> users = Arbitraries.of("amy", "ben");
        Arbitrary<Boolean> flags = Arbitraries.of(false, true);
        var lines = Combinators.combine(users, Arbitraries.of("mug", "tea")).as(Tuple::of);
        var coupons = Combinators.combine(users, Arbitraries.of(Coupon.class)).as(Tuple::of);
        var payments = Combinators.combine(users, flags).as(Tuple::of);
        return ActionChain.startWith(Fixture::new)
                .withAction(Actions.create("addItem", lines, (f, a) -> f.addItem(a.get1(), a.get2())))
                .withAction(Actions.create("removeItem", lines, (f, a) -> f.removeItem(a.get1(), a.get2())))
                .withAction(Actions.create("applyCoupon", coupons, (f, a) -> f.applyCoupon(a.get1(), a.get2())))
                .withAction(Actions.create("checkout", users, Fixture::checkout))
                .withAction(Actions.create("pay", payments, (f, a) -> f.pay(a.get1(), a.get2())))
                .withAction(Actions.create("cancelOrder", users, Fixture::cancelOrder))
                .withAction(Actions.create("setSale", flags, Fixture::setSale));
    }

    private static final class Customer {
        static final Map<String, Long> NO_ITEMS = Map.of("mug", 0L, "tea", 0L);

        final Map<String, Long> items = new HashMap<>(NO_ITEMS);
        final List<Order> orders = new ArrayList<>();
        Coupon coupon = Coupon.NoCoupon;
        Stage stage = Stage.Browsing;
        long checkoutTotal;
        long declines;
    }

    /** Applies each action to the adapter and to the model. */
    static final class Fixture {
        private static final long MAX_QUANTITY = 2;
        private static final long MAX_DECLINES = 2;
        private static final long FIVE_OFF_MINIMUM = 8;

        final CartAdapter adapter = new CartAdapter(JqwikRunner.getBugName());
        private final Map<String, Customer> customers = Map.of("amy", new Customer(), "ben", new Customer());
        private final Map<String, Long> available = new HashMap<>(Map.of("mug", 2L, "tea", 1L));
        private boolean onSale;
        private long takings;
        private Status status = Status.Done;

        void addItem(String user, String sku) {
            adapter.addItem(user, sku);
            changeQuantity(customers.get(user), sku, 1);
        }

        void removeItem(String user, String sku) {
            adapter.removeItem(user, sku);
            changeQuantity(customers.get(user), sku, -1);
        }

        void applyCoupon(String user, Coupon coupon) {
            adapter.applyCoupon(user, coupon);
            Customer customer = customers.get(user);
            if (customer.stage == Stage.Paying) {
                status = Status.WrongStage;
            } else if (isTaken(coupon)) {
                status = Status.CouponTaken;
            } else {
                customer.coupon = coupon;
                status = Status.Done;
            }
        }

        void checkout(String user) {
            adapter.checkout(user);
            Customer customer = customers.get(user);
            if (customer.stage == Stage.Paying) {
                status = Status.WrongStage;
            } else if (customer.items.equals(Customer.NO_ITEMS)) {
                status = Status.EmptyCart;
            } else if (isTaken(customer.coupon)) {
                status = Status.CouponTaken;
            } else if (available.keySet().stream().anyMatch(sku -> customer.items.get(sku) > available.get(sku))) {
                status = Status.OutOfStock;
            } else {
                moveStock(customer.items, -1);
                customer.checkoutTotal = computeTotal(customer);
                customer.stage = Stage.Paying;
                status = Status.Done;
            }
        }

        void pay(String user, boolean approved) {
            adapter.pay(user, approved);
            Customer customer = customers.get(user);
            if (customer.stage != Stage.Paying) {
                status = Status.WrongStage;
            } else if (approved) {
                takings += customer.checkoutTotal;
                customer.orders.add(new Order(Map.copyOf(customer.items), customer.coupon, customer.checkoutTotal));
                customer.items.putAll(Customer.NO_ITEMS);
                customer.coupon = Coupon.NoCoupon;
                customer.stage = Stage.Browsing;
                customer.declines = 0;
                status = Status.Done;
            } else {
                if (++customer.declines >= MAX_DECLINES) {
                    leaveCheckout(customer);
                }
                status = Status.Declined;
            }
        }

        void cancelOrder(String user) {
            adapter.cancelOrder(user);
            List<Order> orders = customers.get(user).orders;
            status = orders.isEmpty() ? Status.NoOrder : Status.Done;
            if (!orders.isEmpty()) {
                Order order = orders.removeLast();
                takings -= order.paid();
                moveStock(order.items(), 1);
            }
        }

        void setSale(boolean on) {
            adapter.setSale(on);
            onSale = on;
            status = Status.Done;
        }

        private void changeQuantity(Customer customer, String sku, long change) {
            long quantity = customer.items.get(sku) + change;
            if (quantity < 0) {
                status = Status.NotInCart;
            } else if (quantity > MAX_QUANTITY) {
                status = Status.LineFull;
            } else {
                leaveCheckout(customer);
                customer.items.put(sku, quantity);
                status = Status.Done;
            }
        }

        private void leaveCheckout(Customer customer) {
            if (customer.stage == Stage.Paying) {
                moveStock(customer.items, 1);
                customer.stage = Stage.Browsing;
                customer.declines = 0;
            }
        }

        private void moveStock(Map<String, Long> items, long sign) {
            items.forEach((sku, quantity) -> available.merge(sku, sign * quantity, Long::sum));
        }

        private boolean isTaken(Coupon coupon) {
            return coupon != Coupon.NoCoupon
                    && customers.values().stream()
                            .anyMatch(customer -> (customer.stage == Stage.Paying && customer.coupon == coupon)
                                    || customer.orders.stream().anyMatch(order -> order.coupon() == coupon));
        }

        private long computeTotal(Customer customer) {
            if (customer.stage == Stage.Paying) {
                return customer.checkoutTotal;
            }
            long subtotal = customer.items.get("tea") * 8 + customer.items.get("mug") * (onSale ? 3 : 5);
            return switch (customer.coupon) {
                case NoCoupon -> subtotal;
                case HalfPrice -> subtotal - subtotal / 2;
                case FiveOff -> subtotal >= FIVE_OFF_MINIMUM ? subtotal - 5 : subtotal;
            };
        }

        CartSpec.State getExpectedView() {
            Map<String, CartSpec.Customer> views = new HashMap<>();
            customers.forEach((user, customer) -> {
                CartSpec.Cart cart = new CartSpec.Cart(
                        Map.copyOf(customer.items), customer.coupon, customer.stage, computeTotal(customer));
                views.put(user, new CartSpec.Customer(cart, customer.declines, List.copyOf(customer.orders)));
            });
            return new CartSpec.State(new CartSpec.Shop(views, Map.copyOf(available), onSale, takings, status));
        }
    }
}
