package com.example.counter;

public class CounterAdapter implements CounterSpec.Adapter {
    private final Counter counter = new Counter();

    @Override
    public void init(CounterSpec.State initial) {}

    @Override
    public void increment() {
        counter.add(1);
    }

    @Override
    public void decrement() {
        counter.add(-1);
    }

    @Override
    public void observe(CounterSpec.Check check) {
        check.n(counter.value());
    }
}
