package com.example.cache;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A real thread that runs only from one pause to the next, and only while the test waits for it. */
final class SteppedThread extends Thread {
    private final Runnable task;
    private final Semaphore mayRun = new Semaphore(0);
    private final Semaphore hasStopped = new Semaphore(0);
    private volatile boolean abandoned;

    SteppedThread(Runnable task) {
        this.task = task;
        setDaemon(true);
    }

    /** Called by the thread itself. */
    static void pause() {
        SteppedThread self = (SteppedThread) currentThread();
        self.hasStopped.release();
        if (!self.abandoned) {
            self.mayRun.acquireUninterruptibly();
        }
    }

    @Override
    public void run() {
        try {
            task.run();
        } finally {
            hasStopped.release();
        }
    }

    /** Runs it to its next pause, or its end. */
    void step() throws InterruptedException {
        if (getState() == State.NEW) {
            start();
        } else {
            mayRun.release();
        }
        if (!hasStopped.tryAcquire(5, TimeUnit.SECONDS)) {
            throw new AssertionError("The thread has already ended, or is stuck");
        }
    }

    /** Lets it run to its end. */
    void abandon() throws InterruptedException {
        abandoned = true;
        mayRun.release();
        join();
    }
}
