package extractor

import "agentweb/internal/wire"

const development = "DevelopmentMethods"

// What a developer asks of their own page. These also know an element that has been hidden.
var (
	Styled     = query[wire.Target, wire.Styled](development, "styled")
	Properties = query[wire.PropertiesRequest, []wire.Property](development, "properties")
	NodeStyled = nodeSource[wire.Target](development, "nodeStyled")
	Audit      = query[wire.AuditRequest, wire.Audit](development, "audit")
	// NameNode answers with an empty id for a node that has left the page.
	NameNode = nodeQuery[wire.Culprit](development, "nameNode")
	// FrameSelector gives the CSS selector of a child frame, given by its id.
	FrameSelector = query[string, string](development, "frameSelector")
)
