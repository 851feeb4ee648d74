package dev.quintmbt.core.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quintmbt.core.SpecException;
import dev.quintmbt.core.StoredModels;
import dev.quintmbt.core.model.Model;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallLabelerTest {
    private final Model model = StoredModels.read("account");

    @Test
    void infersOneMethodForEachActionOfStep() {
        AdapterSignature signature = new CallLabeler(model).getSignature();

        assertThat(formatMethods(signature)).containsExactly("deposit[amount]", "withdraw[amount]", "freeze[]");
        assertThat(signature.fields()).extracting(StateField::name).containsExactly("balance", "frozen");
    }

    @Test
    void usesOnlyListedActions() {
        CallLabeler labeler = new CallLabeler(withOptions(List.of("withdraw"), null));

        assertThat(formatMethods(labeler.getSignature())).containsExactly("withdraw[amount]");
        assertThat(labeler.findActionsWithoutMethod()).containsExactlyInAnyOrder("deposit", "freeze");
    }

    @Test
    void rejectsActionsTogetherWithActionVariable() {
        assertThatThrownBy(() -> new CallLabeler(withOptions(List.of("withdraw"), "frozen")))
                .isInstanceOf(SpecException.class)
                .hasMessageContainingAll("actions", "actionVariable");
    }

    private Model withOptions(List<String> actions, String actionVariable) {
        return new Model(
                model.mainModule(),
                model.stateMachine(),
                model.tests(),
                model.assumptions(),
                model.variables(),
                new Model.MethodOptions(actions, actionVariable, List.of(), List.of()),
                model.symbols(),
                model.typeDefinitions(),
                model.sourceMap());
    }

    private static List<String> formatMethods(AdapterSignature signature) {
        return signature.methods().stream()
                .map(method -> method.name()
                        + method.parameters().stream()
                                .map(AdapterMethod.Parameter::name)
                                .toList())
                .toList();
    }
}
