package tab

import (
	"agentweb/driver"
	"agentweb/internal/reply"
)

const maxPromptAddress = 200

// ClosedPrompt says what was done with one of the browser's own prompts, and what the agent can do instead.
func ClosedPrompt(kind, about string) *reply.Node {
	subject := reply.Cut(about, maxPromptAddress)
	var text reply.Text
	switch kind {
	case "app":
		text = reply.Format("%s is for another application, and was not opened.", subject)
	case "print":
		text = reply.Plain("The page asked to print, and that was canceled. Use pdf through more to save it.")
	case "passkey":
		text = reply.Plain("The page asked for a passkey, and that was canceled. Choose another way to sign in.")
	case "permission":
		const advice = "The page asked for %s, and that was dismissed. To allow it, give it in permissions of emulate and repeat."
		text = reply.Format(advice, subject)
	case "chooser":
		kind, text = "permission", reply.Format("The page asked for %s, and that was canceled.", subject)
	default:
		text = reply.Format("%s asked for a password, and that was canceled. %s", subject, loginAdvice)
	}
	return reply.Leaf("dialog", text).Attr("type", kind)
}

const (
	loginAdvice   = "Give username and password to emulate."
	closingAdvice = "Its prompt takes all input. Either answer closes it, and may reload the page."
)

// QuestionOf words an open dialog.
func QuestionOf(dialog driver.Dialog) reply.Text {
	subject := reply.Cut(dialog.Message, maxPromptAddress)
	switch dialog.Type {
	case "beforeunload":
		return reply.Plain("The page asks whether to leave; changes may not be saved.")
	case "resubmit":
		return reply.Format("Reloading sends the form to %s again, and repeats what it did, such as an order.", subject)
	case "app":
		return reply.Format("The browser asks whether to open %s in another application. %s", subject, closingAdvice)
	case "auth":
		return reply.Format(
			"The browser asks for a password, probably that of %s. %s %s",
			subject,
			closingAdvice,
			loginAdvice,
		)
	}
	return reply.Cut(dialog.Message, MaxDialogText)
}
