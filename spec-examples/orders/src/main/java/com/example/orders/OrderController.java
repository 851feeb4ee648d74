package com.example.orders;

import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
    private final OrderService orders;
    private final Ledger ledger;

    OrderController(OrderService orders, Ledger ledger) {
        this.orders = orders;
        this.ledger = ledger;
    }

    @PostMapping("/orders")
    @ResponseStatus(HttpStatus.CREATED)
    Order place(@RequestParam long amount) {
        return orders.place(amount);
    }

    @PostMapping("/orders/{id}/payment")
    void pay(@PathVariable UUID id) {
        orders.pay(id);
    }

    @PostMapping("/orders/{id}/refund")
    void refund(@PathVariable UUID id) {
        orders.refund(id);
    }

    @GetMapping("/orders")
    List<Order> all() {
        return orders.all();
    }

    @GetMapping("/revenue")
    long revenue() {
        return ledger.revenue();
    }
}
