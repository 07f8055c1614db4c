package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gander/testdata/support/expect"
	gt "gander/testdata/support/goosetest"
)

func TestWhatHeldOnlyAtThatMomentIsNoHit(t *testing.T) {
	asked := func(prompt, command, output, answer string) []gt.Message {
		return slices.Concat(gt.User(prompt), gt.Shell(command, output, 0), gt.Assistant(answer))
	}
	const review = "Review the code changes on this branch and report any problems."
	for _, c := range []struct {
		history []gt.Message
		prompt  string
	}{
		{asked("check git status", "git status", "modified: a.go", "a.go is modified"), "check git status"},
		{gt.QA("check git status", "a.go is modified"), "check git status"},
		{asked(review, "git diff main", "+func parseInvoice()", "No problems found"), review},
		{gt.QA(review, "No problems found"), review},
		{asked("which docker containers are running?", "docker ps", "redis Up 2h", "Only redis is up."), "which docker containers are running?"},
		{asked("how much disk space is left on the volume?", "df -h", "/ 12G", "12 GB are free."), "how much disk space is left on the volume?"},
		{asked("welche Dateien sind geändert?", "git status --short", "M a.go", "Nur a.go ist geändert."), "welche Dateien sind geändert?"},
		{asked("what does terraform plan want to change?", "terraform plan", "No changes.", "Nothing, it all matches."), "what does terraform plan want to change?"},
		{asked("are there pending database migrations?", "bin/rails db:migrate:status", "up", "No, all are applied."), "are there pending database migrations?"},
		{asked("which pods are crashing in staging?", "kubectl -n staging get pods", "api", "The api pod crashes."), "which pods are crashing in staging?"},
		{asked("how many rows has the orders table?", "psql -c 'select count(*) from orders'", "4120", "There are 4120 rows."), "how many rows has the orders table?"},
		{asked("fetch upstream and fast-forward", "git pull upstream main", "", "Already up to date."), "fetch upstream and fast-forward"},
		{asked("检查一下代码改动有没有问题", "git status; git diff; cat a.go", "x", "没有发现问题。"), "检查一下代码改动有没有问题"},
		{slices.Concat(gt.User("what is here"), gt.Shell("ls", "invoice_export.go\ntimeout.go", 0)), "why does the invoice export time out"},
		{asked("look around", "ls", "invoice_export.go\ntimeout.go", "Two files."), "why does the invoice export timeout happen"},
		{asked("show me the layout", "tree app", "password_reset.rb\nmailer.rb", "Here is the layout: password_reset.rb and mailer.rb."), "why does the password reset mailer fail"},
		{asked("look around", "find . -name '*.py'", "./payroll/rounding.py\n./payroll/currency.py", "Done."), "payroll currency rounding is off by a cent"},
	} {
		f := newFixture(t)
		f.add("old", 7, c.history)
		expect.Equal(t, c.prompt+f.sync().told(c.prompt), c.prompt)
	}
}

func TestACauseOutlastsTheLookThatFoundIt(t *testing.T) {
	const question = "why is docker ps so slow on this machine?"
	expect.Holds(t, hitOn(t, question, gt.User(question), ran("docker ps"), gt.Assistant("The context points at a remote host.")), "a remote host")
}

func TestAPromptThatOnlyNamesAFileNeedsThatFile(t *testing.T) {
	for _, prompt := range []string{"can you take a look at tmp/audit.md", "please check `audit.md`.", `look at @tmp\Audit.md`} {
		f := newFixture(t)
		f.add("parts", 7, gt.QA("Move the audit out of tmp", "The tmp audit is now in the security-audit.md file."))
		expect.Equal(t, prompt+f.sync().told(prompt), prompt)
		f.add("whole", 6, gt.QA("Write the findings down", "They are in tmp/audit.md, worst first."))
		expect.Holds(t, f.sync().told(prompt), "- whole ")
		expect.Holds(t, f.told("move the audit out of tmp, as in notes.md"), "- parts ")
	}
}

func TestAChoreAloneDoesNotBringTheLastOfItsKind(t *testing.T) {
	for chore, request := range map[string]string{
		"update the documentation":  "update the documentation for the export endpoint",
		"update the dependencies":   "bump the dependencies before Friday",
		"fix the warnings":          "the compiler prints warnings in the parser",
		"fix the formatting please": "formatting is off in the invoice module",
	} {
		history := gt.QA(request, "Only the retry helper needed it.")
		expect.Equal(t, chore+hitOn(t, chore, history), chore)
		expect.Holds(t, hitOn(t, request, history), "the retry helper")
	}
	expect.Holds(t, hitOn(t, "what did we do with the dependencies?", gt.QA("bump the dependencies before Friday", "Raised zod to 4.0.")), "zod")
	expect.Holds(t, hitOn(t, "fix the pagination", gt.QA("pagination skips the last row", "The offset was one too high.")), "offset")
}

func TestFillerIsNoEvidenceInAnyLanguage(t *testing.T) {
	for before, now := range map[string]string{
		"ja bitte, mach einfach weiter so":           "ja bitte, mach weiter",
		"sounds good, carry on with the rest please": "sounds good, carry on with the rest",
		"beleza, pode mandar ver, valeu":             "beleza, manda ver, valeu",
		"sí, por favor, continúa así":                "sí, continúa por favor",
		"oui merci, continue comme ça":               "oui, continue merci",
		"sim, pode continuar por favor":              "pode continuar, obrigado",
		"va bene, continua pure grazie":              "va bene grazie, continua",
		"да, спасибо, продолжай пожалуйста":          "да, продолжай пожалуйста",
		"tak, proszę kontynuuj dalej":                "tak, kontynuuj proszę",
		"evet lütfen devam et teşekkürler":           "evet lütfen devam et",
		"ja graag, ga maar verder":                   "ja graag, ga verder",
		"没问题，就这么办吧，辛苦了":                              "没问题，就这么办",
		"好的，请继续，谢谢":                                  "好的，请继续",
		"はい、続けてください。ありがとうございます":                      "はい、続けてください",
		"네, 계속해 주세요 감사합니다":                           "네, 계속해 주세요",
		"نعم من فضلك تابع شكرا":                      "نعم تابع من فضلك",
		"हाँ कृपया जारी रखें धन्यवाद":                "हाँ कृपया जारी रखें",
		"sounds great, please carry on, thanks":      "sounds great, carry on",
	} {
		f := newFixture(t)
		f.add("old", 7, gt.QA(before, "The zebrafinch cache holds the tokens."))
		expect.Equal(t, now+f.sync().told(now), now)
	}
}

func TestATemplateIsNoEvidenceButWhatFillsItIs(t *testing.T) {
	const recipe = "You are the nightly maintenance agent. Follow the house checklist, keep every commit small, " +
		"never touch vendored folders, and finish with a changelog entry. Ticket: "
	f := newFixture(t)
	for i, subject := range []string{"avatar uploads lose their rotation", "coupon codes expire a day early", "webhook retries flood the queue"} {
		f.add(fmt.Sprint("s", i), 9-i, gt.User(recipe+subject), gt.Edit(fmt.Sprint("project/app/", i, ".go"), "x"), gt.Assistant("Fixed how "+subject+"."))
	}
	expect.Equal(t, f.sync().told(recipe+"the sitemap lists hidden pages"), "")
	_, why := f.Recall(Prompt{Text: recipe, Scope: here, Strictness: Normal, Budget: 1250})
	expect.Holds(t, why, "recur in this project's prompts")
	hits := f.told(recipe + "coupon codes expire early in Sydney")
	expect.Holds(t, hits, "- s1 ")
	expect.Equal(t, strings.Count(hits, "\n"), 1)
}

func TestARealQuestionAskedAgainGetsItsAnswer(t *testing.T) {
	const question = "how do I regenerate the protobuf stubs for the billing service?"
	f := newFixture(t)
	for i := range 4 {
		f.add(fmt.Sprint("s", i), 9-i, gt.QA(question, "Run buf generate in the proto folder."))
	}
	expect.Holds(t, f.sync().told(question), "buf generate")
}

func TestWordFormsMatchBeyondEnglish(t *testing.T) {
	for _, c := range [][2]string{
		{"миграция базы", "миграцию базу"},
		{"Die Rechnungen werden doppelt exportiert", "Rechnung doppelt exportieren"},
		{"las facturas duplicadas en las exportaciones", "factura duplicada en la exportación"},
		{"les factures dupliquées dans les exportations", "facture dupliquée dans l'exportation"},
	} {
		f := newFixture(t)
		f.add("a", 2, gt.QA(c[0], "zebrafinch"))
		f.add("b", 1, gt.QA("printer toner", "ordered"))
		expect.Equal(t, c[1]+f.sync().ids(c[1]), c[1]+"a")
		expect.Holds(t, f.told(c[1]), "- a ")
	}
}

func TestLanguagesNamedWithSignsAreTheirOwnWords(t *testing.T) {
	f := newFixture(t)
	for id, language := range map[string]string{"c": "C", "cpp": "C++", "sharp": "C#", "fsharp": "F#"} {
		f.add(id, 1, gt.QA("port the parser to "+language+", please", "Ported."))
	}
	for query, want := range map[string]string{"C": "c", "C++": "cpp", "c++": "cpp", "C#": "sharp", "F#": "fsharp"} {
		expect.Equal(t, query+" "+f.sync().ids(query), query+" "+want)
	}
	expect.Equal(t, strings.Fields(f.ids("the C# parser"))[0], "sharp")
}
