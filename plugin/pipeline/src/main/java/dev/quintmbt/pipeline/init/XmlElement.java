package dev.quintmbt.pipeline.init;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An element of an XML text with its offsets, which the JDK's parsers do not report exactly.
 *
 * @param contentStart the offset after the start tag; equal to {@code end} for an empty-element tag
 * @param contentEnd the offset of the end tag; equal to {@code end} for an empty-element tag
 */
record XmlElement(String name, int start, int contentStart, int contentEnd, int end, List<XmlElement> children) {
    /** Matches a comment, a CDATA section, a processing instruction, a declaration or a tag. */
    private static final Pattern MARKUP = Pattern.compile(
            "<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>|<!(?:[^<>\\[\"']++|\"[^\"]*+\"|'[^']*+')*+"
                    + "|<(?<slash>/?)(?<name>[^\\s/>]++)(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>",
            Pattern.DOTALL);

    /** Returns the root element of {@code text}, which must be well-formed if it is XML at all. */
    static Optional<XmlElement> parse(String text) {
        return parseChildren(MARKUP.matcher(text)).stream().findFirst();
    }

    /** Reads elements until {@code markup} is at the end tag of their parent. */
    private static List<XmlElement> parseChildren(Matcher markup) {
        List<XmlElement> elements = new ArrayList<>();
        while (markup.find() && !"/".equals(markup.group("slash"))) {
            String name = markup.group("name");
            int start = markup.start();
            int contentStart = markup.end();
            if (name != null && markup.group().endsWith("/>")) {
                elements.add(new XmlElement(name, start, contentStart, contentStart, contentStart, List.of()));
            } else if (name != null) {
                List<XmlElement> children = parseChildren(markup);
                if (!markup.hasMatch()) {
                    break;
                }
                elements.add(new XmlElement(name, start, contentStart, markup.start(), markup.end(), children));
            }
        }
        return elements;
    }

    boolean isEmptyElementTag() {
        return contentStart == end;
    }
}
