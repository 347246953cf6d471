from calculators.web.pages import App, Page, Purpose


class Rule(App):
    name = "calculators.rule"
    pages = (
        Page(
            "rule:page",
            "Your own mechanic",
            blurb="Write it, get its odds",
            die=("d6", "="),
            purpose=Purpose.DESIGN,
            menu="Your mechanic",
            samples=(
                "rule=n=3;t=5;Hit:count((n)d6,>=t)>=1;Never:0;(n)d6&vary=n&across=t&across_to=6",
                "rule=n=3;set((n)d6)&vary=n",
                "rule=n=9;t=0;repeat+t%2B=1d6+until+t>n;given+t<14;Low:t<11",
                "rule=output+[highest+3+of+4d6]",
            ),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page("rule:reference", "Words for your mechanic"),
    )
