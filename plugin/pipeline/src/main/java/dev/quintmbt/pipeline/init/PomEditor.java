package dev.quintmbt.pipeline.init;

import static java.util.stream.Collectors.joining;

import dev.quintmbt.core.SpecException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Inserts elements into a pom in its own indentation and line separator. Every other byte stays as it is. */
final class PomEditor {
    /** The conventional order of the sections that follow a pom's coordinates and metadata. */
    private static final List<String> SECTIONS = List.of(
            "properties",
            "dependencyManagement",
            "dependencies",
            "repositories",
            "pluginRepositories",
            "build",
            "reporting",
            "profiles");

    private static final Pattern LINE_SEPARATOR = Pattern.compile("\r\n|\r|\n");
    private static final Pattern BLANK_LINE = Pattern.compile("(?:\r\n?+|\n)[ \t]*+[\r\n]");
    private static final Pattern COMMENT = Pattern.compile("<!--.*?-->", Pattern.DOTALL);

    /** Matches what stays on the line of the preceding tag. */
    private static final Pattern LINE_REMAINDER =
            Pattern.compile("(?>[ \t]*<!--.*?-->)*+[ \t]*+(?=[\r\n])", Pattern.DOTALL);

    private final Charset charset;
    private String text;
    private XmlElement root;

    /** @throws SpecException if {@code bytes}, which Maven has accepted as a pom, are not XML */
    PomEditor(byte[] bytes) {
        // Markup is ASCII, so ISO-8859-1 stands in for UTF-8 and every other superset, and preserves invalid bytes too.
        String raw = new String(bytes, StandardCharsets.ISO_8859_1);
        int nulIndex = raw.indexOf(0);
        charset = nulIndex < 0
                ? StandardCharsets.ISO_8859_1
                : nulIndex % 2 == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        text = new String(bytes, charset);
        root = parseRoot(text);
    }

    private static XmlElement parseRoot(String text) {
        return XmlElement.parse(text)
                .filter(element -> element.name().equals("project"))
                .orElseThrow(
                        () -> new SpecException(
                                "The pom is not XML with a <project> element, so init cannot edit it. Add the plugin by hand."));
    }

    byte[] toBytes() {
        return text.getBytes(charset);
    }

    XmlElement getRoot() {
        return root;
    }

    /**
     * Returns the descendants of {@code element} at {@code path}.
     *
     * @param path element names, separated by slashes. {@code name=value} matches only with that {@code artifactId}
     */
    List<XmlElement> findAll(XmlElement element, String path) {
        List<XmlElement> matches = List.of(element);
        for (String segment : path.split("/", -1)) {
            String[] parts = segment.split("=", -1);
            matches = matches.stream()
                    .flatMap(match -> match.children().stream())
                    .filter(child -> child.name().equals(parts[0])
                            && (parts.length == 1
                                    || findText(child, "artifactId").equals(Optional.of(parts[1]))))
                    .toList();
        }
        return matches;
    }

    /** Returns the content of the first element at {@code path} without comments. Entities stay escaped. */
    Optional<String> findText(XmlElement element, String path) {
        return findAll(element, path).stream()
                .findFirst()
                .map(match -> COMMENT.matcher(text.substring(match.contentStart(), match.contentEnd()))
                        .replaceAll("")
                        .strip());
    }

    /**
     * Adds {@code xml} as a child of the element at {@code path}, and creates the missing elements of that path.
     *
     * @param xml one element, indented by two spaces for each level
     */
    void addElement(String path, String xml) {
        List<XmlElement> parents = path.isEmpty() ? List.of(root) : findAll(root, path);
        if (parents.isEmpty()) {
            int slashIndex = path.lastIndexOf('/');
            addElement(
                    path.substring(0, Math.max(0, slashIndex)),
                    formatParent(path.substring(slashIndex + 1), List.of(xml)));
        } else {
            insertChild(parents.getFirst(), xml, path.isEmpty());
            root = parseRoot(text);
        }
    }

    /** Formats an element {@code name} that has each of {@code children} on lines of its own. */
    static String formatParent(String name, List<String> children) {
        return "<" + name + ">\n"
                + children.stream().map(child -> child.indent(2)).collect(joining()) + "</" + name + ">";
    }

    private void insertChild(XmlElement parent, String xml, boolean isSection) {
        String separator = LINE_SEPARATOR
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("\n");
        String indentUnit = getIndentUnit();
        String parentIndent = getLineIndent(parent.start());
        String indent = findChildIndent(parent).orElse(parentIndent + indentUnit);
        String lines = (isSection && separatesSections() ? separator : "")
                + xml.lines()
                        .map(line -> separator + indent + indentUnit.repeat(line.indexOf('<') / 2) + line.strip())
                        .collect(joining());
        if (parent.isEmptyElementTag()) {
            text = text.substring(0, parent.end() - "/>".length()).stripTrailing() + ">" + lines + separator
                    + parentIndent + "</" + parent.name() + ">" + text.substring(parent.end());
            return;
        }
        int offset = isSection ? findSectionOffset(xml) : findOffsetAfter(parent, parent.children());
        Matcher remainder = LINE_REMAINDER.matcher(text).region(offset, text.length());
        text = remainder.lookingAt()
                ? text.substring(0, remainder.end()) + lines + text.substring(remainder.end())
                : text.substring(0, offset) + lines + separator + parentIndent + text.substring(offset);
    }

    private int findSectionOffset(String xml) {
        int rank = SECTIONS.indexOf(xml.substring(1, xml.indexOf('>')));
        return findOffsetAfter(
                root,
                root.children().stream()
                        .filter(child -> SECTIONS.indexOf(child.name()) < rank)
                        .toList());
    }

    private static int findOffsetAfter(XmlElement parent, List<XmlElement> predecessors) {
        return predecessors.isEmpty()
                ? parent.contentStart()
                : predecessors.getLast().end();
    }

    private boolean separatesSections() {
        List<XmlElement> children = root.children();
        return IntStream.range(1, children.size())
                .anyMatch(index -> BLANK_LINE
                        .matcher(text)
                        .region(
                                children.get(index - 1).end(),
                                children.get(index).start())
                        .find());
    }

    private String getIndentUnit() {
        int rootWidth = getLineIndent(root.start()).length();
        return findChildIndent(root)
                .map(indent -> indent.substring(Math.min(rootWidth, indent.length())))
                .orElse("  ");
    }

    /** Returns the indentation of the last child of {@code parent} that starts a line. */
    private Optional<String> findChildIndent(XmlElement parent) {
        return parent.children().reversed().stream()
                .filter(child -> text.substring(findLineStart(child.start()), child.start())
                        .isBlank())
                .findFirst()
                .map(child -> getLineIndent(child.start()));
    }

    private String getLineIndent(int offset) {
        String prefix = text.substring(findLineStart(offset), offset);
        return prefix.substring(0, prefix.length() - prefix.stripLeading().length());
    }

    private int findLineStart(int offset) {
        return Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
    }
}
