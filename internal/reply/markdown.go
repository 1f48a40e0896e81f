package reply

import (
	"cmp"
	"fmt"
	"strings"
)

var (
	markdownEscapes = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "<", `\<`, "#", `\#`, "\n", " ")
	linkEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C")
)

func markdownText(text string) string { return markdownEscapes.Replace(strings.Map(writable, text)) }

func markdownOf(state *Node) string {
	blocks := []string{"# " + markdownText(state.Value("title")), markdownText(state.Value("url"))}
	for _, child := range state.lines {
		switch {
		case child.name == "meta" && child.Value("status") != "":
			blocks = append(blocks, "HTTP status "+child.Value("status"))
		case child.name == "document":
			about := fmt.Sprintf("A PDF. Pages: %s. File: %s.", child.Value("pages"), child.Value("path"))
			blocks = append(blocks, markdownText(about+" "+child.plainText()))
		case child.isNote():
			blocks = append(blocks, markdownBlock(child))
		case child.name == "region" || child.name == "observations":
			blocks = append(blocks, "## "+cmp.Or(child.Value("name"), child.name))
			for _, line := range child.lines {
				blocks = append(blocks, markdownBlock(line))
			}
		}
	}
	return strings.Join(blocks, "\n\n")
}

func markdownBlock(n *Node) string {
	text := markdownText(n.text.shown())
	for _, child := range n.inline {
		text += markdownInline(child)
	}
	if day := n.Value("day"); day != "" {
		text += " (" + markdownText(day) + ")"
	}
	switch kind := n.Value("kind"); {
	case n.name == "h":
		return "### " + text
	case n.isNote():
		return "*" + text + "*"
	case n.name == "alert":
		return "> " + text
	case kind == "row" || kind == "header":
		return "- " + text
	case n.Value("id") == "":
		return text
	}
	return markdownInline(n)
}

func markdownInline(n *Node) string {
	label := markdownText(n.plainText())
	if n.kind == words {
		return label
	}
	if href := n.Value("href"); href != "" {
		label = "[" + label + "](" + linkEscapes.Replace(href) + ")"
	}
	states := ""
	for _, attr := range n.attrs {
		if attr.name != "id" && attr.name != "href" {
			states += " " + attr.name + "=" + markdownText(attr.value.shown())
		}
	}
	return strings.TrimSpace(label + " `" + n.Value("id") + "`" + states)
}
