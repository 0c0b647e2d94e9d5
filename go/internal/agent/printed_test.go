package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model/modeltest"
	"example.com/gg/internal/record"
)

const lastProgram = `import { session } from "gg"; session.finish("Done.");`

func programs(sources ...string) (steps []modeltest.Step) {
	for _, source := range sources {
		steps = append(steps, modeltest.Step{Programs: []string{source}})
	}
	return steps
}

func TestTheModelReadsWhatWasPrinted(t *testing.T) {
	tr := newTrial(t, programs(`console.log(12)`, `console.log("so far"); for (;;);`, `for (let i = 0; i < 5000; i++) console.log("line", i)`, lastProgram)...)
	tr.config.TimeoutSecs = 1
	tr.run(record.Completed)
	tr.expectNews(2, `Printed \| 12\n`)
	tr.expectNews(3, `Printed \| so far\n`, `Runtime error`)
	tr.expectNews(4, `Printed \| line 0\n.*left out.*\nline 4999\n`)
	assert.Less(t, len(tr.news(4)[0]), 17<<10)
}

func TestAProfileCanHideWhatWasPrinted(t *testing.T) {
	tr := newTrial(t, programs(`console.log(6 * 7)`, lastProgram)...)
	tr.config.Printed = config.PrintedHidden
	tr.run(record.Completed)
	assert.Len(t, tr.news(2), 1)
	assert.Contains(t, tr.news(2)[0], "`console.log` never reaches you")
	assert.Equal(t, []string{"42"}, heard[record.CodeExecution](tr)[0].Logs)
}

func TestAReplyOfProseIsToldHowToFinish(t *testing.T) {
	for _, reply := range []string{"All done, the total is 12.", "## Result\n\nI have added them up.\n\n- **Total**: 12 (see `sum.txt`)\n\nAnything else?"} {
		tr := newTrial(t, modeltest.Step{Text: reply}, modeltest.Step{Text: lastProgram})
		tr.config.Reply = config.ReplyText
		tr.run(record.Completed)
		tr.expectNews(2, `Notice \| Your reply held no program[^\n]* calls gg\.session\.finish or gg\.session\.giveUp\.\n`)
		assert.Equal(t, []string{"missing_completion_no_program", ""}, tr.errorTypes())
	}
}
