"""One hue for each type, from Okabe and Ito's set, which readers without full colour vision can tell apart."""

from suasion.labels import ElementType

HUES: dict[ElementType, str] = {
    "lead": "#8c8c8c",
    "position": "#0072b2",
    "claim": "#009e73",
    "counterclaim": "#d55e00",
    "rebuttal": "#cc79a7",
    "evidence": "#e6b800",
    "conclusion": "#56b4e9",
}
