package dev.quintmbt.pipeline.gate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * One line of a Markdown file, without its markup.
 *
 * @param number the 1-based line number
 * @param prose the text without code spans
 * @param listNumber the number in the source of the ordered list item that starts on this line; else empty
 */
record MarkdownLine(int number, Role role, String text, String prose, String listNumber) {
    enum Role {
        HEADING,
        /** The first line of a list item or a quotation, or a table row. */
        ITEM,
        /** The first line of a paragraph that is not indented. */
        PARAGRAPH,
        CONTINUATION,
        CODE
    }

    static List<MarkdownLine> parse(List<String> lines) {
        LineCollector collector = new LineCollector(lines);
        Parser.builder()
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .build()
                .parse(String.join("\n", lines))
                .accept(collector);
        return collector.result;
    }

    private static final class LineCollector extends AbstractVisitor {
        /** Bullets of word processors, table borders and task boxes, which CommonMark does not parse. */
        private static final Pattern ITEM_MARKER =
                Pattern.compile("^\\s*(?:[\u2022\u25E6\u25AA\u25CF\u30FB\u00B7\u2013|]|\\[[ xX]])\\s*");

        private static final Pattern LIST_NUMBER = Pattern.compile("^[\\s>]*(\\d+)");

        private final List<String> source;
        private final List<MarkdownLine> result = new ArrayList<>();
        private final StringBuilder text = new StringBuilder();
        private final StringBuilder prose = new StringBuilder();
        private Role role = Role.PARAGRAPH;
        private String listNumber = "";
        private int lineIndex;

        LineCollector(List<String> source) {
            this.source = source;
        }

        @Override
        public void visit(Heading heading) {
            visitBlock(heading, Role.HEADING);
        }

        @Override
        public void visit(Paragraph paragraph) {
            int column = paragraph.getSourceSpans().getFirst().getColumnIndex();
            String line = source.get(paragraph.getSourceSpans().getFirst().getLineIndex());
            Matcher number = LIST_NUMBER.matcher(line);
            if (paragraph.getPrevious() == null
                    && paragraph.getParent() instanceof ListItem item
                    && item.getParent() instanceof OrderedList
                    && number.find()) {
                listNumber = number.group(1);
            }
            boolean hasMarker =
                    !line.substring(0, Math.min(column, line.length())).isBlank();
            visitBlock(
                    paragraph,
                    hasMarker
                            ? Role.ITEM
                            : Character.isWhitespace(line.charAt(0)) ? Role.CONTINUATION : Role.PARAGRAPH);
        }

        @Override
        public void visit(Text node) {
            text.append(node.getLiteral());
            prose.append(node.getLiteral());
        }

        @Override
        public void visit(Code node) {
            text.append(node.getLiteral());
            prose.append(' ');
        }

        @Override
        public void visit(Link link) {
            visitChildren(link);
            text.append(" <").append(link.getDestination()).append("> ");
        }

        @Override
        public void visit(SoftLineBreak node) {
            endLine();
        }

        @Override
        public void visit(HardLineBreak node) {
            endLine();
        }

        @Override
        public void visit(FencedCodeBlock block) {
            addLines(block, block.getLiteral(), Role.CODE);
        }

        /** Treats the block as text, since it is often a list that is indented by four spaces. */
        @Override
        public void visit(IndentedCodeBlock block) {
            addLines(
                    block,
                    block.getLiteral().replaceAll("(?m)^\\s*[-*+]\\s", "\u2022").replaceAll("[*`]", ""),
                    Role.CONTINUATION);
        }

        @Override
        public void visit(HtmlBlock block) {
            String uncommented = Pattern.compile("(?s)<!--.*?(?:-->|$)")
                    .matcher(block.getLiteral())
                    .replaceAll(comment -> comment.group().replaceAll("[^\n]", ""));
            addLines(
                    block,
                    uncommented
                            .replaceAll("(?i)<(li|tr|p|dt|h\\d)\\b[^>]*>", "\u2022")
                            .replaceAll("<[^>\n]*>", " "),
                    Role.CONTINUATION);
        }

        private void visitBlock(Node block, Role firstRole) {
            lineIndex = block.getSourceSpans().getFirst().getLineIndex();
            role = firstRole;
            visitChildren(block);
            endLine();
        }

        private void addLines(Node block, String literal, Role lineRole) {
            lineIndex = block.getSourceSpans().getFirst().getLineIndex();
            literal.lines().forEach(line -> {
                role = lineRole;
                text.append(line);
                prose.append(lineRole == Role.CODE ? "" : line);
                endLine();
            });
        }

        private void endLine() {
            Matcher marker = ITEM_MARKER.matcher(text);
            boolean isItem = role != Role.CODE && role != Role.HEADING && marker.find();
            result.add(new MarkdownLine(
                    ++lineIndex,
                    isItem ? Role.ITEM : role,
                    text.substring(isItem ? marker.end() : 0),
                    prose.toString(),
                    listNumber));
            text.setLength(0);
            prose.setLength(0);
            role = Role.CONTINUATION;
            listNumber = "";
        }
    }
}
