"""Strategies compared by simulation."""

from flask import Blueprint, Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue

from webapp.analysis.convergence import leaders, rivals, simulated_run
from webapp.analysis.strategies import STRATEGIES, parse_strategy
from webapp.game.typed import InputError, parse_number, parse_seed, plain
from webapp.web.forms import FieldError, error_context, errors_in, read, redirect_to
from webapp.web.lab_queue import LabQueue
from webapp.web.plot import Plot

bp = Blueprint("lab", __name__)

MAX_HANDS = 100_000
MAX_STRATEGIES = 4
DEFAULT_STRATEGIES = ["best", "17", "stand"]
USUAL_STRATEGIES = ["best", "rules", "17", "stand"]  # The form folds the others away.
# Up to here the table shows counts, which can be checked by hand, rather than percentages.
MOST_COUNTED = 1_000


def init_app(app: Flask) -> None:
    app.extensions["lab_queue"] = LabQueue()
    app.register_blueprint(bp)


@bp.get("/lab")
def page() -> ResponseReturnValue:
    if errors := errors_in(chosen_hands, chosen_seed, chosen_strategies):
        return render(**error_context(errors), chosen=typed_strategies()), 422
    hands, seed, strategies = chosen_hands(), chosen_seed(), chosen_strategies()
    if seed is None:
        # `again=new` keeps this seed out of the form, so that the next run deals new cards.
        seed = current_app.config["SOURCES"].short_seed()
        return redirect_to(".page", hands=hands, seed=seed, strategy=strategies, again="new")
    with current_app.extensions["lab_queue"].turn():
        runs = [simulated_run(strategy, hands, seed) for strategy in strategies]
        return render(
            runs=runs,
            # In a long run, the wild first hands would flatten all the rest.
            plot=Plot(runs, first=1 if hands < 100 else max(10, hands // 1000)),
            leaders=leaders(runs),
            rivals=rivals(runs),
            counted=hands <= MOST_COUNTED,
            hands=hands,
            seed=seed,
            seed_was_asked_for=request.args.get("again") != "new",
            chosen=strategies,
        )


def render(**context: object) -> str:
    limits = {"max_hands": MAX_HANDS, "max_strategies": MAX_STRATEGIES}
    choices = {"strategies": STRATEGIES, "usual": USUAL_STRATEGIES}
    return render_template("lab.html", **limits, **choices, **context)


def parse_hands(text: str) -> int:
    return parse_number(text, "The number of hands", 1, MAX_HANDS) or MAX_HANDS


def chosen_hands() -> int:
    return read("hands", parse_hands)


def chosen_seed() -> int | None:
    return read("seed", parse_seed)


def typed_strategies() -> list[str]:
    return plain(" ".join(request.args.getlist("strategy"))).replace(",", " ").split()


def chosen_strategies() -> list[str]:
    try:
        chosen = list(dict.fromkeys(map(parse_strategy, typed_strategies())))
    except InputError as error:
        raise FieldError("strategy", str(error)) from error
    if len(chosen) > MAX_STRATEGIES:
        message = f"Choose at most {MAX_STRATEGIES} strategies, not {len(chosen)}."
        raise FieldError("strategy", message)
    # A browser sends nothing for unticked boxes, so the form names itself in a hidden field.
    if not chosen and request.args.get("from") == "form":
        raise FieldError("strategy", "Tick at least one strategy.")
    return chosen or DEFAULT_STRATEGIES
