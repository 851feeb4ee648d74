package dev.quintmbt.core.eval;

import dev.quintmbt.core.term.FoldAnalysis;
import dev.quintmbt.core.term.Operator;
import dev.quintmbt.core.term.Term;
import dev.quintmbt.core.value.AllListsSet;
import dev.quintmbt.core.value.EnumeratedSet;
import dev.quintmbt.core.value.FunctionSet;
import dev.quintmbt.core.value.IntValue;
import dev.quintmbt.core.value.ListValue;
import dev.quintmbt.core.value.MapValue;
import dev.quintmbt.core.value.PowerSet;
import dev.quintmbt.core.value.ProductSet;
import dev.quintmbt.core.value.RangeSet;
import dev.quintmbt.core.value.RecordValue;
import dev.quintmbt.core.value.SetValue;
import dev.quintmbt.core.value.StrValue;
import dev.quintmbt.core.value.TupleValue;
import dev.quintmbt.core.value.Value;
import dev.quintmbt.core.value.ValueException;
import dev.quintmbt.core.value.ValuePrinter;
import dev.quintmbt.core.value.VariantValue;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Compiles the builtins that return a value. Each frequent one has a specialized node, which the JIT can inline. */
final class BuiltinCompiler {
    private static final IntValue ZERO = IntValue.of(0);

    private final TermCompiler compiler;

    BuiltinCompiler(TermCompiler compiler) {
        this.compiler = compiler;
    }

    Node compile(Term.Builtin term) {
        int id = term.id();
        List<Term> terms = term.arguments();
        return switch (term.operator()) {
            case RECORD -> compileRecord(terms);
            case FIELD -> compileFieldAccess(compileArgument(terms, 0), getStringLiteral(terms.get(1)));
            case WITH ->
                compileFieldUpdate(
                        compileArgument(terms, 0), getStringLiteral(terms.get(1)), compileArgument(terms, 2));
            case ITEM ->
                compileTupleAccess(
                        compileArgument(terms, 0),
                        (int) ((IntValue) ((Term.Literal) terms.get(1)).value()).toClampedLong() - 1);
            case VARIANT -> compileVariant(StrValue.of(getStringLiteral(terms.get(0))), compileArgument(terms, 1));
            case IMAGE -> LoopCompiler.compileMap(id, compileArgument(terms, 0), compiler.compileLambda(terms.get(1)));
            case MAP_BY ->
                LoopCompiler.compileMapBy(id, compileArgument(terms, 0), compiler.compileLambda(terms.get(1)));
            case FILTER ->
                LoopCompiler.compileFilter(id, compileArgument(terms, 0), compiler.compilePredicate(terms.get(1)));
            case SELECT ->
                LoopCompiler.compileSelect(compileArgument(terms, 0), compiler.compilePredicate(terms.get(1)));
            case FOLD ->
                LoopCompiler.compileFold(
                        id,
                        compileArgument(terms, 0),
                        compileArgument(terms, 1),
                        compiler.compileLambda(terms.get(2)),
                        compiler.hasOption(TermCompiler.Option.DETECT_FOLD_ORDER)
                                && !FoldAnalysis.isOrderIndependent(term, compiler.getAnalysis()));
            case FOLD_LEFT ->
                LoopCompiler.compileFoldLeft(
                        compileArgument(terms, 0), compileArgument(terms, 1), compiler.compileLambda(terms.get(2)));
            case FOLD_RIGHT ->
                LoopCompiler.compileFoldRight(
                        compileArgument(terms, 0), compileArgument(terms, 1), compiler.compileLambda(terms.get(2)));
            case REPLACE_BY ->
                compileSetBy(
                        id, compileArgument(terms, 0), compileArgument(terms, 1), compiler.compileLambda(terms.get(2)));
            default -> compileEager(id, term.operator(), compiler.compileValues(terms));
        };
    }

    private static Node compileEager(int id, Operator operator, Node[] operands) {
        return switch (operator) {
            case SET -> f -> EnumeratedSet.of(evalAll(operands, f));
            case LIST -> f -> new ListValue(evalAll(operands, f));
            case TUPLE -> f -> new TupleValue(evalAll(operands, f));
            case MAP -> f -> MapValue.ofPairs(evalAll(operands, f));
            case TUPLES -> f -> new ProductSet(evalAll(operands, f));
            default ->
                switch (operands.length) {
                    case 1 -> compileUnary(id, operator, operands[0]);
                    case 2 -> compileBinary(id, operator, operands[0], operands[1]);
                    case 3 -> compileTernary(id, operator, operands[0], operands[1], operands[2]);
                    default -> rejectOperator(id, operator);
                };
        };
    }

    private static Node compileUnary(int id, Operator operator, Node a) {
        return switch (operator) {
            case NEGATE -> f -> ZERO.minus((IntValue) a.eval(f));
            case LENGTH -> f -> IntValue.of(((ListValue) a.eval(f)).getItems().length);
            case KEYS -> f -> ((MapValue) a.eval(f)).getKeys();
            case SIZE -> f -> ((SetValue) evalLastOperand(id, a, f)).getSize();
            case HEAD -> f -> ((ListValue) evalLastOperand(id, a, f)).head();
            case TAIL -> f -> addResultCost(((ListValue) evalLastOperand(id, a, f)).tail(), f);
            case INDICES -> f -> new RangeSet(ZERO, IntValue.of(((ListValue) a.eval(f)).getItems().length - 1L));
            case POWERSET -> f -> new PowerSet((SetValue) a.eval(f));
            case ALL_LISTS -> f -> new AllListsSet((SetValue) a.eval(f), SetValue.SATURATED_COUNT);
            case FLATTEN ->
                f -> addResultCost(
                        ((SetValue) evalLastOperand(id, a, f)).toEnumerated().flatten(), f);
            case GET_ONLY_ELEMENT ->
                f -> ((SetValue) evalLastOperand(id, a, f)).toEnumerated().getOnlyElement();
            case CHOOSE_SOME -> f -> chooseElement((SetValue) evalLastOperand(id, a, f));
            case SET_TO_MAP ->
                f -> addResultCost(MapValue.ofPairs(((SetValue) evalLastOperand(id, a, f)).getElements()), f);
            case FIELD_NAMES ->
                f -> EnumeratedSet.of(Arrays.stream(((RecordValue) a.eval(f)).getNames())
                        .map(StrValue::of)
                        .toArray(Value[]::new));
            default -> rejectOperator(id, operator);
        };
    }

    private static Node compileBinary(int id, Operator operator, Node a, Node b) {
        return switch (operator) {
            case ADD -> f -> ((IntValue) a.eval(f)).plus((IntValue) b.eval(f));
            case SUBTRACT -> f -> ((IntValue) a.eval(f)).minus((IntValue) b.eval(f));
            case MULTIPLY -> f -> addResultCost(((IntValue) a.eval(f)).times((IntValue) b.eval(f)), f);
            case DIVIDE -> f -> ((IntValue) a.eval(f)).dividedBy((IntValue) evalLastOperand(id, b, f));
            case MODULO -> f -> ((IntValue) a.eval(f)).remainder((IntValue) evalLastOperand(id, b, f));
            case POWER -> f -> addResultCost(((IntValue) a.eval(f)).power((IntValue) evalLastOperand(id, b, f)), f);
            case TO -> f -> new RangeSet((IntValue) a.eval(f), (IntValue) b.eval(f));
            case RANGE ->
                f -> addResultCost(ListValue.range((IntValue) a.eval(f), (IntValue) evalLastOperand(id, b, f)), f);
            case NTH -> f -> ((ListValue) a.eval(f)).nth((IntValue) evalLastOperand(id, b, f));
            case APPEND -> f -> addResultCost(((ListValue) a.eval(f)).append(b.eval(f)), f);
            case CONCAT -> f -> addResultCost(((ListValue) a.eval(f)).concat((ListValue) evalLastOperand(id, b, f)), f);
            case UNION -> f -> addResultCost(((SetValue) a.eval(f)).union((SetValue) evalLastOperand(id, b, f)), f);
            case INTERSECT ->
                f -> addResultCost(((SetValue) a.eval(f)).intersect((SetValue) evalLastOperand(id, b, f)), f);
            case EXCLUDE -> f -> addResultCost(((SetValue) a.eval(f)).exclude((SetValue) evalLastOperand(id, b, f)), f);
            case SET_OF_MAPS -> f -> new FunctionSet((SetValue) a.eval(f), (SetValue) b.eval(f));
            case ALL_LISTS_UP_TO -> f -> new AllListsSet((SetValue) a.eval(f), ((IntValue) b.eval(f)).toClampedLong());
            case GET ->
                f -> {
                    MapValue map = (MapValue) a.eval(f);
                    Value key = b.eval(f);
                    f.site = id;
                    return map.getValue(map.requireKeyIndex(key));
                };
            case DEBUG -> f -> logDebugValue((StrValue) a.eval(f), b.eval(f), f);
            default -> rejectOperator(id, operator);
        };
    }

    private static Node compileTernary(int id, Operator operator, Node a, Node b, Node c) {
        return switch (operator) {
            case PUT -> f -> addResultCost(((MapValue) a.eval(f)).put(b.eval(f), c.eval(f)), f);
            case REPLACE ->
                f -> {
                    MapValue map = (MapValue) a.eval(f);
                    Value key = b.eval(f);
                    Value value = c.eval(f);
                    f.site = id;
                    return addResultCost(map.withValueAt(map.requireKeyIndex(key), value), f);
                };
            case REPLACE_AT ->
                f -> addResultCost(
                        ((ListValue) a.eval(f)).replaceAt((IntValue) b.eval(f), evalLastOperand(id, c, f)), f);
            case SLICE ->
                f -> addResultCost(
                        ((ListValue) a.eval(f)).slice((IntValue) b.eval(f), (IntValue) evalLastOperand(id, c, f)), f);
            default -> rejectOperator(id, operator);
        };
    }

    private static Node rejectOperator(int id, Operator operator) {
        throw new IllegalArgumentException("No evaluator for " + operator + " at site " + id);
    }

    private Node compileRecord(List<Term> terms) {
        List<String> declaredNames = IntStream.range(0, terms.size() / 2)
                .mapToObj(i -> getStringLiteral(terms.get(2 * i)))
                .toList();
        String[] names = RecordValue.sortNames(declaredNames);
        int[] fieldIndexes = declaredNames.stream()
                .mapToInt(name -> Arrays.binarySearch(names, name))
                .toArray();
        Node[] fields = new Node[fieldIndexes.length];
        Arrays.setAll(fields, i -> compileArgument(terms, 2 * i + 1));
        return f -> {
            Value[] items = new Value[names.length];
            for (int i = 0; i < fields.length; i++) {
                items[fieldIndexes[i]] = fields[i].eval(f);
            }
            return new RecordValue(names, items);
        };
    }

    private static Node compileFieldAccess(Node record, String name) {
        FieldIndexCache indexCache = new FieldIndexCache(name);
        Node slotField = record instanceof SlotNode slot ? slot.withField(indexCache) : null;
        if (slotField != null) {
            return slotField;
        }
        return f -> {
            RecordValue value = (RecordValue) record.eval(f);
            return value.getItems()[indexCache.findIndex(value)];
        };
    }

    private static Node compileFieldUpdate(Node record, String name, Node field) {
        FieldIndexCache indexCache = new FieldIndexCache(name);
        return f -> {
            RecordValue value = (RecordValue) record.eval(f);
            return value.withItemAt(indexCache.findIndex(value), field.eval(f));
        };
    }

    private static Node compileTupleAccess(Node tuple, int index) {
        return f -> ((TupleValue) tuple.eval(f)).getItems()[index];
    }

    private static Node compileVariant(StrValue label, Node payload) {
        return f -> new VariantValue(label, payload.eval(f));
    }

    private static Node compileSetBy(int id, Node map, Node key, CompiledLambda<Node> body) {
        return f -> {
            MapValue value = (MapValue) map.eval(f);
            int index = value.requireKeyIndex(evalLastOperand(id, key, f));
            f.slots[body.slot()] = value.getValue(index);
            f.addCost(body.cost());
            return addResultCost(value.withValueAt(index, body.code().eval(f)), f);
        };
    }

    private static Value chooseElement(SetValue set) {
        if (set.getCount() == 0) {
            throw new ValueException("Called 'chooseSome' on an empty set");
        }
        return set.getCount() <= SetValue.MAX_ENUMERATED_SIZE ? set.getElements()[0] : set.getElement(0);
    }

    private static Value logDebugValue(StrValue label, Value value, Frame frame) {
        if (frame.log != null) {
            frame.log
                    .getEntries()
                    .add(new EvaluationLog.DebugOutput(
                            "> " + label.getText() + " " + ValuePrinter.printAbbreviated(value)));
        }
        return value;
    }

    /** Evaluates the last operand of an operation that can fail, and stores its {@code id} as the error site. */
    private static Value evalLastOperand(int id, Node operand, Frame frame) {
        Value value = operand.eval(frame);
        frame.site = id;
        return value;
    }

    private static Value addResultCost(IntValue number, Frame frame) {
        frame.addCost(number.fitsLong() ? 0 : number.toBigInteger().bitLength() / 8);
        return number;
    }

    private static Value addResultCost(ListValue list, Frame frame) {
        frame.addCost(list.getItems().length);
        return list;
    }

    private static Value addResultCost(SetValue set, Frame frame) {
        frame.addCost(4 * set.getCount());
        return set;
    }

    private static Value addResultCost(MapValue map, Frame frame) {
        frame.addCost(map.getSize());
        return map;
    }

    static Value[] evalAll(Node[] nodes, Frame frame) {
        Value[] values = new Value[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            values[i] = nodes[i].eval(frame);
        }
        return values;
    }

    private Node compileArgument(List<Term> terms, int index) {
        return compiler.compileValue(terms.get(index));
    }

    private static String getStringLiteral(Term literal) {
        return ((StrValue) ((Term.Literal) literal).value()).getText();
    }
}
