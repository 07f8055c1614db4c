//go:build unix

// These tests run the real programs in a temporary HOME, and drive a real Chromium.
package view_test

import (
	"testing"
	"time"

	"gander/service/internal/rig"
	gt "gander/testdata/support/goosetest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const reminder = "how did we fix the jwt refresh bug?"

// viewed is a home with two projects' history, one recall, and `gander view` started in the shop.
type viewed struct {
	*rig.Home
	*rig.Pages
	shop, blog string
}

func newViewed(t *testing.T) viewed {
	h := rig.New(t)
	v := viewed{Home: h, shop: h.Project("shop"), blog: h.Project("blog")}
	daysAgo := func(n int) time.Time { return time.Now().AddDate(0, 0, -n) }
	h.Store().Add(gt.Session{ID: "jwt", Dir: v.shop, Name: "Logged out hourly", Time: daysAgo(20)},
		gt.User("Why does the jwt refresh fail?"),
		gt.Shell("go test ./auth", "refresh_test.go:41: error: token signed with retired key", 1),
		gt.Tool("edit", `{"path":"auth/refresh.go","before":"func key() {\n\treturn cached\n}","after":"func key() {\n\treturn current()\n}"}`, `{"content":[],"isError":false}`),
		gt.Shell("go test ./auth", "ok shop/auth", 0),
		gt.Assistant("The jwt refresh **cached** the key in `quokkaCache`."),
		gt.QA("Now tidy the imports of the auth package", "They are sorted, as in __init__."))
	h.Store().Add(gt.Session{ID: "pnpm", Dir: v.shop, Name: "Payment retries", Time: daysAgo(10)},
		gt.User("Retry the payment call when it times out."), gt.Shell("npm install p-retry", "added 1 package", 0),
		gt.User("don't use npm here, we install packages with pnpm"), gt.Shell("pnpm add p-retry", "+ p-retry", 0),
		gt.Assistant("The payment call now retries. A refresh of the page no longer pays twice."),
		gt.User("never edit the generated client by hand"), gt.Assistant("Understood."))
	h.Store().Add(gt.Session{ID: "cents", Dir: v.shop, Name: "Prices in cents", Time: daysAgo(2)},
		gt.User("Make the cart's prices integers"), gt.Edit("cart/money.go", "type Cents int64"),
		gt.Assistant("Prices are cents.\n\n## Still to do\n- refunds still use floats"))
	h.Store().Add(gt.Session{ID: "feed", Dir: v.blog, Name: "Feed dates", Time: daysAgo(3)},
		gt.QA("Why do RSS readers show every post as new?", "The feed used the build time as pubDate."))
	h.Install().Gander("index")
	h.Open("asking", v.shop).Turn(reminder)
	v.Pages = h.Serve(v.shop, "view", "--no-open")
	return v
}
