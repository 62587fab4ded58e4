"""Model-written essays for the tests."""

import re
from pathlib import Path

import suasion

EXAMPLES = Path(__file__).parents[1] / "examples"
STRONG = (EXAMPLES / "school-start-times.md").read_text("utf-8")
MIDDLING = (EXAMPLES / "city-centre-cars.md").read_text("utf-8")
WEAK = (EXAMPLES / "phones-in-class.txt").read_text("utf-8")

MANUAL = """# Installing the toolkit

Download the archive for your platform and unpack it into a directory on your path. Then run the setup script to create
the default configuration file. The script prints the location of the file when it finishes.

To change the port, edit the configuration file and restart the service. See the reference for a list of all options.
"""
SPANISH = """Las escuelas deberían empezar más tarde porque los adolescentes necesitan dormir más. Varios estudios
muestran que los alumnos descansados obtienen mejores notas y sufren menos accidentes en el camino a clase.

Algunos padres temen que no quede tiempo para el deporte, pero ese problema se resuelve con un horario mejor pensado.
"""

# The labels stand in the text, so that these tests do not depend on the tagger.
LABELLED = """[lead Our town has one bus an hour, and it is usually empty.] [position Buses should be free.] \
[claim Free buses would cut traffic,] [claim and they would help poor families.]

[claim To begin with, traffic would fall.] [evidence When Dunkirk dropped its fares, half of the new riders had been \
drivers. The weather there is often grey. Streets near the harbour are now quiet at rush hour.]

[evidence A poor family spends 900 dollars a year on fares, according to the council. \
Such families could buy food instead.]

[counterclaim Some say that free buses cost too much.] [rebuttal But wider roads cost far more than buses do.]

[conclusion Free buses would give us quiet streets and a fairer town.]
"""


def unlabel(labelled):
    """The plain text and its spans."""
    text, spans = "", []
    for before, kind, words in re.findall(r"([^\[]*)(?:\[(\w+) ([^\]]*)\])?", labelled):
        text += before + words
        if kind:
            spans.append((len(text) - len(words), len(text), kind))
    return text, spans


def analyse_labelled(labelled, **options):
    text, spans = unlabel(labelled)
    return suasion.analyze(text, spans=spans, options=suasion.Options(**options))
