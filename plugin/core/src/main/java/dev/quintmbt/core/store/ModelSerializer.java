package dev.quintmbt.core.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.quintmbt.core.io.Json;
import dev.quintmbt.core.model.Model;
import dev.quintmbt.core.term.Binder;
import dev.quintmbt.core.term.OperatorDefinition;
import dev.quintmbt.core.term.Symbol;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.term.Variable;
import dev.quintmbt.core.type.Type;
import dev.quintmbt.core.value.BoolValue;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.UnboundedIntSet;
import dev.quintmbt.core.value.Value;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Stores a model as JSON, so that a test JVM can use the engine without Quint. Shared objects stay shared. */
public final class ModelSerializer {
    public static final String FILE = "model.json";

    /** The literals that have no JSON form. */
    private static final List<Value> BUILTIN_SETS =
            List.of(EnumeratedSet.BOOLEANS, UnboundedIntSet.INT, UnboundedIntSet.NAT);

    private static final JsonMapper MAPPER = Json.createBuilder()
            .addMixIn(Term.class, Polymorphic.class)
            .addMixIn(Type.class, SharedPolymorphic.class)
            .addMixIn(Symbol.class, Shared.class)
            .addMixIn(Variable.class, Shared.class)
            .addMixIn(Binder.class, BinderFormat.class)
            .addMixIn(OperatorDefinition.class, OperatorDefinitionFormat.class)
            .addModule(new SimpleModule()
                    .addSerializer(Value.class, new LiteralSerializer())
                    .addDeserializer(Value.class, new LiteralDeserializer()))
            .build();

    private ModelSerializer() {}

    public static byte[] write(Model model) {
        return MAPPER.writeValueAsBytes(model);
    }

    public static Model read(byte[] json) {
        return MAPPER.readValue(json, Model.class);
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    private interface Polymorphic {}

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    private interface Shared {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    private interface SharedPolymorphic {}

    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    @SuppressWarnings("unused") // Only the annotations are used.
    private abstract static class BinderFormat {
        @JsonCreator
        BinderFormat(@JsonProperty("name") String name, @JsonProperty("type") Type type) {}
    }

    @JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    @SuppressWarnings("unused")
    private abstract static class OperatorDefinitionFormat {
        @JsonCreator
        OperatorDefinitionFormat(
                @JsonProperty("source") Symbol source,
                @JsonProperty("parameters") List<Binder> parameters,
                @JsonProperty("body") Term body,
                @JsonProperty("shared") boolean shared) {}
    }

    private static final class LiteralSerializer extends ValueSerializer<Value> {
        @Override
        public void serialize(Value value, JsonGenerator json, SerializationContext context) {
            switch (value) {
                case BoolValue _ -> json.writeBoolean(BoolValue.isTrue(value));
                case IntValue number -> json.writeNumber(number.toBigInteger());
                case StrValue string -> json.writeString(string.getText());
                default -> json.writeArray(new int[] {BUILTIN_SETS.indexOf(value)}, 0, 1);
            }
        }
    }

    private static final class LiteralDeserializer extends ValueDeserializer<Value> {

        @Override
        public Value deserialize(JsonParser json, DeserializationContext context) {
            return switch (json.currentToken()) {
                case VALUE_TRUE, VALUE_FALSE -> BoolValue.of(json.getBooleanValue());
                case VALUE_NUMBER_INT -> IntValue.of(json.getBigIntegerValue());
                case VALUE_STRING -> StrValue.of(json.getString());
                default -> BUILTIN_SETS.get(context.readTree(json).get(0).intValue());
            };
        }
    }
}
