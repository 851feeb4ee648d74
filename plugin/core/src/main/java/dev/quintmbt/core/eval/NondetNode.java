package dev.quintmbt.core.eval;

import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.ProductSet;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueStructure;

/** Evaluates a {@code nondet}, with one method for each {@link Mode}. */
final class NondetNode {
    /** As in Quint, a false body is retried with the other elements of a set smaller than this. */
    private static final int RETRY_SIZE_LIMIT = 100;

    private final int site;
    private final Node domain;
    private final int slot;
    private final Condition body;
    private final int cost;

    NondetNode(int site, Node domain, CompiledLambda<Condition> body) {
        this.site = site;
        this.domain = domain;
        this.slot = body.slot();
        this.body = body.code();
        this.cost = body.cost();
    }

    boolean sampleChoice(Frame frame) {
        SetValue elements = evaluateDomain(frame);
        return sampleElement(frame, EvaluationLog.Checkpoint.of(frame.log), elements);
    }

    private boolean sampleElement(Frame frame, EvaluationLog.Checkpoint checkpoint, SetValue elements) {
        long count = elements.getCount();
        if (count >= RETRY_SIZE_LIMIT
                && !(elements instanceof ProductSet product && product.getMaxFactorCount() < RETRY_SIZE_LIMIT)) {
            return evaluateBody(frame, checkpoint, elements.sampleElement(frame.getRandom()));
        }
        long index = frame.getRandom().nextBelow(count);
        for (long attempt = 0; attempt < count; attempt++) {
            if (evaluateBody(frame, checkpoint, elements.getElement(index))) {
                return true;
            }
            if (!frame.slotWasRead[slot]) {
                break;
            }
            index = index + 1 == count ? 0 : index + 1;
        }
        return false;
    }

    boolean sampleGuidedChoice(Frame frame, String name) {
        SetValue elements = evaluateDomain(frame);
        Value suggestion = elements.getCount() == 0 ? null : frame.getGuide().suggestElement(site, name, elements);
        if (suggestion == null || !isMember(suggestion, elements)) {
            return sampleElement(frame, EvaluationLog.Checkpoint.of(frame.log), elements);
        }
        EvaluationLog.Checkpoint checkpoint = EvaluationLog.Checkpoint.of(frame.log);
        return evaluateBody(frame, checkpoint, suggestion)
                || (frame.slotWasRead[slot] && sampleElement(frame, checkpoint, elements));
    }

    boolean replayChoice(Frame frame) {
        SetValue elements = evaluateDomain(frame);
        Value chosenValue = frame.getChoiceSequence().consumeChoice(site);
        return (chosenValue != null && isMember(chosenValue, elements))
                ? evaluateBody(frame, EvaluationLog.Checkpoint.of(frame.log), chosenValue)
                : frame.recordFailedGuard(site);
    }

    /** Also checks the type: edited or external choices can supply a {@code value} of another type. */
    static boolean isMember(Value value, SetValue set) {
        return set.getCount() > 0
                && (set instanceof EnumeratedSet || ValueStructure.areTypeCompatible(value, set.getElement(0)))
                && set.contains(value);
    }

    boolean enumerateChoices(Frame frame) {
        SetValue fullDomain = evaluateDomain(frame);
        SetValue restrictedDomain = frame.getEnumeration().domainSampler().findRestrictedDomain(site, fullDomain);
        boolean isExhaustive = restrictedDomain != null
                || frame.getEnumeration().domainSampler().canEnumerate(fullDomain);
        SetValue candidates = restrictedDomain != null
                ? restrictedDomain
                : isExhaustive
                        ? fullDomain
                        : frame.getEnumeration().domainSampler().sampleDomain(site, fullDomain);
        if (candidates.getCount() == 0) {
            return frame.recordFailedGuard(site);
        }
        EvaluationLog.Checkpoint checkpoint = EvaluationLog.Checkpoint.of(frame.log);
        long count = candidates.getCount();
        for (long index = 0; index < count; index++) {
            if (evaluateBody(frame, checkpoint, candidates.getElement(index))) {
                return true;
            }
            if (!frame.slotWasRead[slot]) {
                return false;
            }
        }
        if (!isExhaustive) {
            frame.getEnumeration().domainSampler().getSampledSites().add(site);
        }
        return false;
    }

    private SetValue evaluateDomain(Frame frame) {
        SetValue elements = (SetValue) domain.eval(frame);
        frame.site = site;
        return elements;
    }

    private boolean evaluateBody(Frame frame, EvaluationLog.Checkpoint checkpoint, Value element) {
        if (frame.log != null) {
            frame.log.recordChoice(checkpoint, site, element);
        }
        frame.slots[slot] = element;
        frame.slotWasRead[slot] = false;
        frame.addCost(cost);
        return body.test(frame);
    }
}
