package content

import "testing"

func TestAnEventSaysItsDay(t *testing.T) {
	pages := []string{"fullcalendar.js?", "fullcalendar.js?clickable=1", "fullcalendar.js?view=timeGridWeek", "fullcalendar.js?view=timeGridWeek&clickable=1"}
	each(t, pages, func(t *testing.T, page string) {
		a := open(t, page, "Dentist")
		state := a.Do("snapshot")
		for title, day := range map[string]string{"Dentist": "2031-03-11", "Review": "2031-03-13", "Trade fair": "2031-03-12 to 2031-03-14"} {
			requireText(t, state.Match(`day="([^"]+)".*`+title), day)
			a.Do("find", "label", title).Has(day)
		}
	})
}

func TestAChartGivesWhatItsTooltipsHold(t *testing.T) {
	each(t, []string{"recharts.jsx", "recharts.jsx?lines=1"}, func(t *testing.T, page string) {
		a := open(t, page, "Jan")
		eid := a.Do("snapshot").Match(`<img id="([^"]+)" chart="get_table`)
		requireText(t, a.Do("get_table", "eid", eid, "format", "csv").Has(`from="tooltips"`, `complete="false"`).Content(), `Jan,costs : 91,sales : 113
Feb,costs : 84,sales : 150
Mar,costs : 77,sales : 187
Apr,costs : 70,sales : 224
May,costs : 63,sales : 261
Jun,costs : 56,sales : 298`)
	})
}
