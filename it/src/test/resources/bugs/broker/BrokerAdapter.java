package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Drives a broker with the named bug, or a correct one for the empty name. */
public class BrokerAdapter implements BrokerSpec.Adapter {
    private static final Map<String, Integer> PARTITIONS = Map.of("orders", 2, "audit", 1);
    private static final Map<String, String> SUBSCRIPTIONS = Map.of("shipping", "orders", "archive", "audit");
    private static final Map<String, String> GROUP_OF = Map.of("c1", "shipping", "c2", "shipping", "c3", "archive");

    public record View(
            Map<BrokerSpec.Partition, Long> startOffset,
            Map<BrokerSpec.Partition, Long> endOffset,
            Set<String> members,
            Map<String, Long> generation,
            Map<BrokerSpec.Cursor, String> owner,
            Map<BrokerSpec.Cursor, Long> position,
            Map<BrokerSpec.Cursor, Long> committed) {}

    private final Broker broker;

    public BrokerAdapter() {
        this(System.getProperty("bug", ""));
    }

    public BrokerAdapter(String bug) {
        broker = new Broker(bug);
        PARTITIONS.forEach(broker::createTopic);
        SUBSCRIPTIONS.forEach(broker::createGroup);
    }

    @Override
    public void init(BrokerSpec.State initial) {}

    @Override
    public void publish(String topic) {
        broker.publish(topic);
    }

    @Override
    public void join(String consumer) {
        broker.join(GROUP_OF.get(consumer), consumer);
    }

    @Override
    public void leave(String consumer) {
        broker.leave(GROUP_OF.get(consumer), consumer);
    }

    @Override
    public void poll(String consumer, long index) {
        broker.poll(GROUP_OF.get(consumer), consumer, Math.toIntExact(index));
    }

    @Override
    public void commit(String consumer) {
        broker.commit(GROUP_OF.get(consumer), consumer);
    }

    @Override
    public void rewind(String group) {
        broker.rewind(group);
    }

    @Override
    public void tick() {
        broker.tick();
    }

    public View view() {
        Map<BrokerSpec.Partition, Long> starts = new HashMap<>();
        Map<BrokerSpec.Partition, Long> ends = new HashMap<>();
        PARTITIONS.forEach((topic, count) -> {
            for (int index = 0; index < count; index++) {
                BrokerSpec.Partition partition = new BrokerSpec.Partition(topic, index);
                starts.put(partition, broker.log(topic, index).startOffset());
                ends.put(partition, broker.log(topic, index).nextOffset);
            }
        });
        Set<String> members = new HashSet<>();
        Map<String, Long> generations = new HashMap<>();
        Map<BrokerSpec.Cursor, String> owners = new HashMap<>();
        Map<BrokerSpec.Cursor, Long> positions = new HashMap<>();
        Map<BrokerSpec.Cursor, Long> committed = new HashMap<>();
        SUBSCRIPTIONS.forEach((groupId, topic) -> {
            Broker.Group group = broker.group(groupId);
            members.addAll(group.members.keySet());
            generations.put(groupId, group.generation);
            for (int index = 0; index < PARTITIONS.get(topic); index++) {
                BrokerSpec.Cursor cursor = new BrokerSpec.Cursor(groupId, new BrokerSpec.Partition(topic, index));
                String owner = group.owners.getOrDefault(index, "");
                Broker.Member member = group.members.get(owner);
                owners.put(cursor, owner);
                positions.put(cursor, member == null ? 0L : member.positions.get(index));
                committed.put(cursor, group.offsets.getOrDefault(index, 0L));
            }
        });
        return new View(starts, ends, members, generations, owners, positions, committed);
    }

    @Override
    public void observe(BrokerSpec.Check check) {
        View view = view();
        check.startOffset(view.startOffset())
                .endOffset(view.endOffset())
                .members(view.members())
                .generation(view.generation())
                .owner(view.owner())
                .position(view.position())
                .committed(view.committed());
    }

    @Override
    public String toString() {
        return broker.toString();
    }
}
