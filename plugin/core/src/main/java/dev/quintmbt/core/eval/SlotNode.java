package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.Value;
import org.jspecify.annotations.Nullable;

/** Reads a slot, or a field of the record in it. Comparisons in loops evaluate these without a virtual call. */
final class SlotNode implements Node {
    private final int slot;
    private final @Nullable FieldIndexCache field;

    SlotNode(int slot, @Nullable FieldIndexCache field) {
        this.slot = slot;
        this.field = field;
    }

    /** Returns a node that reads {@code recordField} of this node's value; null if this one reads a field already. */
    @Nullable
    SlotNode withField(FieldIndexCache recordField) {
        return field == null ? new SlotNode(slot, recordField) : null;
    }

    /** Also marks the slot as read, so that an unread {@code nondet} is tried for one element only. */
    @Override
    public Value eval(Frame frame) {
        frame.slotWasRead[slot] = true;
        Value value = frame.slots[slot];
        return field == null ? value : ((RecordValue) value).getItems()[field.findIndex((RecordValue) value)];
    }
}
