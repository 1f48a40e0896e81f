package sheet

import (
	"slices"
	"strings"
	"unicode"

	"agentweb/internal/wire"
)

// maxColumns bounds the work for cards that are all unlike. Parts beyond it share the last column.
const maxColumns = 200

// weights says how much each trait of a part's look counts: its tags, class, font, colours and indent.
var weights = []int{4, 4, 3, 3, 1}

const (
	shapeWeight = 2
	textWeight  = 3
	// Parts that score no more than this are of different columns, even if both could fill a gap.
	unlike = 9
)

// column is known by the first part that was put in it.
type column struct {
	first wire.Cell
	shape string
	index int
}

// lineUpCards gives the parts of cards their columns. A card may lack any part, so each is aligned with the columns
// as one text is with another in a diff. The fullest cards go first, and make the columns.
func lineUpCards(rows [][]wire.Cell) [][]wire.Cell {
	if !slices.ContainsFunc(rows, func(row []wire.Cell) bool { return len(row) > 0 && row[0].Look != nil }) {
		return rows
	}
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(rows[b]) - len(rows[a]) })
	var columns []*column
	placed := make([][]*column, len(rows))
	for _, i := range order {
		placed[i], columns = place(rows[i], columns)
	}
	for i, c := range columns {
		c.index = i
	}
	lined := make([][]wire.Cell, len(rows))
	for i, row := range rows {
		lined[i] = intoColumns(row, placed[i])
	}
	return lined
}

func intoColumns(parts []wire.Cell, columns []*column) (cells []wire.Cell) {
	for i, part := range parts {
		part.At = columns[i].index
		same := slices.IndexFunc(cells, func(cell wire.Cell) bool { return cell.At == part.At })
		if same < 0 {
			cells = append(cells, part)
			continue
		}
		cells[same].Text += " " + part.Text
		cells[same].Links = slices.Concat(cells[same].Links, part.Links)
	}
	return cells
}

// place returns the column of each part, and the columns with any that had to be added.
func place(parts []wire.Cell, columns []*column) (placed, all []*column) {
	// best[i][j] is the score of aligning the parts from i with the columns from j.
	best := make([][]int, len(parts)+1)
	shapes := make([]string, len(parts))
	best[len(parts)] = make([]int, len(columns)+1)
	gain := func(i, j int) int { return likeness(parts[i], shapes[i], columns[j]) - unlike }
	for i := len(parts) - 1; i >= 0; i-- {
		best[i], shapes[i] = make([]int, len(columns)+1), shapeOf(parts[i].Text)
		for j := len(columns) - 1; j >= 0; j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+gain(i, j))
		}
	}
	for i, j := 0, 0; i < len(parts) || j < len(columns); {
		switch both := i < len(parts) && j < len(columns); {
		case both && gain(i, j) > 0 && best[i][j] == best[i+1][j+1]+gain(i, j):
			placed, all = append(placed, columns[j]), append(all, columns[j])
			i, j = i+1, j+1
		case j < len(columns) && (i == len(parts) || (best[i][j] == best[i][j+1] && columns[j].first.Box <= parts[i].Box)):
			all = append(all, columns[j])
			j++
		case len(all) > 0 && len(all)+len(columns)-j >= maxColumns:
			placed = append(placed, all[len(all)-1])
			i++
		default:
			added := &column{first: parts[i], shape: shapes[i]}
			placed, all = append(placed, added), append(all, added)
			i++
		}
	}
	return placed, all
}

func likeness(part wire.Cell, shape string, c *column) (score int) {
	if part.Box != c.first.Box {
		return 0
	}
	for i, weight := range weights {
		if i < len(part.Look) && i < len(c.first.Look) && isSameTrait(i, part.Look[i], c.first.Look[i]) {
			score += weight
		}
	}
	if shape == c.shape {
		score += shapeWeight
	}
	if part.Text == c.first.Text {
		score += textWeight
	}
	return score
}

// isSameTrait lets a class have others after it, which say what state its element is in.
func isSameTrait(trait int, a, b string) bool {
	const class = 1
	if trait == class {
		a, _, _ = strings.Cut(a, " ")
		b, _, _ = strings.Cut(b, " ")
	}
	return a == b
}

// shapeOf tells a number or a price from words.
func shapeOf(text string) string {
	letters, digits := 0, 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Sc, r):
			return "price"
		case unicode.IsLetter(r):
			letters++
		case unicode.IsDigit(r):
			digits++
		}
	}
	if digits >= letters {
		return "number"
	}
	return "words"
}
