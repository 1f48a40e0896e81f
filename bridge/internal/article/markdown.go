package article

import (
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"agentweb/internal/tokens"
)

// The reply is escaped as XML, and twice would garble it.
var unescape = strings.NewReplacer("&lt;", "<", "&gt;", ">")

// Markdown converts HTML.
func Markdown(source string) (string, error) {
	c := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(
			commonmark.WithListEndComment(false),
			commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip),
		),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
			table.WithHeaderPromotion(true),
		),
	))
	c.Register.TextTransformer(
		func(_ converter.Context, text string) string { return unescape.Replace(text) },
		converter.PriorityLate,
	)
	c.Register.RendererFor("sub", converter.TagTypeInline, markLowered, converter.PriorityStandard)
	// The cells of a table that Markdown cannot hold must still be kept apart.
	for _, cell := range []string{"td", "th"} {
		c.Register.RendererFor(
			cell,
			converter.TagTypeBlock,
			func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
				ctx.RenderChildNodes(ctx, w, n)
				_, _ = w.WriteString(" ")
				return converter.RenderSuccess
			},
			converter.PriorityLate,
		)
	}
	return c.ConvertString(source)
}

func markLowered(_ converter.Context, w converter.Writer, _ *html.Node) converter.RenderStatus {
	_, _ = w.WriteString("_")
	return converter.RenderSuccess
}

// PartEnd returns the length of the longest start of text that costs at most limit tokens and ends with a paragraph or a sentence.
func PartEnd(text string, limit int) int {
	fits := tokens.Fit(text, limit)
	if fits == len(text) {
		return fits
	}
	for _, ends := range [][]string{{"\n\n"}, {". ", "? ", "! ", "。", "？", "！", "\n"}, {" "}} {
		last := 0
		for _, end := range ends {
			if at := strings.LastIndex(text[:fits], end); at >= 0 {
				last = max(last, at+len(end))
			}
		}
		if last > fits/2 {
			return last
		}
	}
	return fits
}
