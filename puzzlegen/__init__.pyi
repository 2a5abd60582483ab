# The public API; see docs/api.md. Each name is imported at its first use, so that light commands start at once.
from .batch.compiled_code import prepare as prepare
from .batch.stats import stats as stats
from .challenges.challenge import Challenge as Challenge
from .challenges.challenge import load_challenge as load_challenge
from .challenges.explain import explain as explain
from .challenges.score import score as score
from .challenges.shipped import packs as packs
from .challenges.verify import verify as verify
from .generator.daily import daily as daily
from .generator.generate import generate as generate
from .generator.own_puzzle import challenge as challenge
from .generator.series import replace_day as replace_day
from .generator.series import write_days as write_days
from .pictures.draw import draw as draw
from .pictures.sheet import sheet as sheet
from .report.page import html as html
from .website.build import site as site
