package acme;

import java.util.Map;
import java.util.TreeMap;

/** The reservation service, in memory, so that its own time does not count. */
final class Store {
    final Map<Long, String> held = new TreeMap<>();
    int status;

    void reserve(String user) {
        status = held.size() < 3 ? 201 : 409;
        long id = 1;
        while (status == 201 && held.putIfAbsent(id, user) != null) {
            id++;
        }
    }

    void cancel(long id) {
        status = held.remove(id) == null ? 404 : 204;
    }
}
