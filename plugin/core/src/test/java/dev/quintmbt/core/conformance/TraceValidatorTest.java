package dev.quintmbt.core.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.trace.Call;
import dev.quintmbt.core.transition.TransitionReplayer;
import dev.quintmbt.core.value.IntValue;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TraceValidatorTest {
    private final TransitionReplayer replayer = StoredModels.createReplayer("account");

    /** The oracle is the account's rules, written in Java. */
    @Test
    void rejectsExactlyTheFirstForbiddenCall() {
        Random random = new Random(1);
        for (int run = 0; run < 200; run++) {
            TraceValidator validator = new TraceValidator(new TransitionMatcher(replayer));
            int balance = 0;
            boolean isFrozen = false;
            while (true) {
                if (random.nextInt(8) == 0) {
                    assertThat(validator.validateEntry(new Call(Call.Kind.ACTION, "freeze", Map.of()), Map.of()))
                            .isEmpty();
                    isFrozen = true;
                }
                int amount = random.nextInt(1, 4);
                boolean isDeposit = random.nextInt(3) > 0;
                Call call = new Call(
                        Call.Kind.ACTION, isDeposit ? "deposit" : "withdraw", Map.of("amount", IntValue.of(amount)));
                balance += isDeposit ? amount : -amount;
                if (balance < 0 || balance > 9 || (isFrozen && !isDeposit)) {
                    assertThat(validator
                                    .validateEntry(call, Map.of())
                                    .orElseThrow()
                                    .reason())
                            .isInstanceOfSatisfying(
                                    Rejection.DisabledCall.class,
                                    disabled ->
                                            assertThat(disabled.blocker()).isInstanceOf(CallBlocker.FalseGuard.class));
                    break;
                }
                assertThat(validator.validateEntry(call, Map.of("balance", IntValue.of(balance))))
                        .isEmpty();
            }
        }
    }

    @Test
    void tracksEveryStateThatOmittedArgumentAllows() {
        TraceValidator validator = new TraceValidator(new TransitionMatcher(replayer));
        assertThat(validator.validateEntry(new Call(Call.Kind.ACTION, "deposit", Map.of()), Map.of()))
                .isEmpty();
        assertThat(validator.validateEntry(
                        new Call(Call.Kind.ACTION, "withdraw", Map.of("amount", IntValue.of(2))), Map.of()))
                .isEmpty();

        Rejection rejection =
                validator.validateEntry(null, Map.of("balance", IntValue.of(2))).orElseThrow();

        assertThat(rejection.isCertain()).isTrue();
        assertThat(rejection.reason()).isInstanceOfSatisfying(Rejection.WrongState.class, wrong -> {
            assertThat(wrong.candidateCount()).isEqualTo(2);
            assertThat(wrong.differences()).hasSize(1);
        });
    }
}
