package acme;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** Records as many random calls as the property "entries" says, and verifies them. */
class RecordedTest {
    @Test
    void randomCalls() {
        Store store = new Store();
        Random random = new Random(1);
        ReservationSpec.Recorder recorder = new ReservationSpec.Recorder();
        for (int left = Integer.getInteger("entries", 1); left > 0; left--) {
            long id = random.nextInt(8) - 2;
            if (id < 1) {
                store.reserve("bob");
                recorder.reserve("bob");
            } else {
                store.cancel(id);
                recorder.cancel(id);
            }
            recorder.sawLastStatus(store.status);
        }
        recorder.verify();
    }
}
