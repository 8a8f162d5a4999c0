"""The graph as text: DOT, GraphML, Mermaid, and an outline for the terminal."""

import io
import re

import networkx as nx

from mm_constraints.drawing.figure import WHITE
from mm_constraints.drawing.pieces import LIE_TINT, PATH, WIN_TINT
from mm_constraints.support.errors import TooLargeError
from mm_constraints.support.phrases import counted
from mm_constraints.trees.graph import ROOT, Attributes, Graph, code_of, is_end

_EDGE_NOTES = {"lie": "a lie", "reveals_lie": "a lie is certain"}
# Mermaid's default limits. Only the page that shows a chart can raise them.
_MERMAID_EDGES = 500
_MERMAID_CHARACTERS = 50_000
_LONE_BACKSLASH = re.compile(r'(?<!\\)(?:\\\\)*\\(?="|$)')


def graphml(graph: Graph) -> bytes:
    labelled = graph.copy()
    for _, node in labelled.nodes(data=True):
        node["label"] = code_of(node)
    for key in {key for edge in labelled.edges.values() for key in edge}:
        values = nx.get_edge_attributes(labelled, key)
        if len(set(map(type, values.values()))) > 1:  # GraphML has one type for an attribute.
            nx.set_edge_attributes(labelled, {edge: str(v) for edge, v in values.items()}, key)
    buffer = io.BytesIO()
    nx.write_graphml(labelled, buffer)
    return buffer.getvalue()


def dot(graph: Graph) -> str:
    """Write the graph with all its attributes, and a plain style for Graphviz to draw it in."""
    lines = [
        f"graph {_dot_list(graph.graph | {'rankdir': 'LR'})}",
        'node [shape=box, style="rounded,filled", fontname=Helvetica]',
        "edge [fontname=Helvetica, fontsize=11]",
    ]
    for name, node in graph.nodes(data=True):
        texts = map(_dot_text, _lines(node))
        style = {"label": "\\n".join(texts), "fillcolor": _fill(node), **_dot_path(node)}
        lines.append(f"{name} {_dot_list(node | style)}")
    for parent, child, edge in graph.edges(data=True):
        style = {"label": _dot_text(_reply(edge)), **_dot_path(edge)}
        lines.append(f"{parent} -> {child} {_dot_list(edge | style)}")
    return "strict digraph {\n" + "".join(f"\t{line};\n" for line in lines) + "}\n"


def mermaid(graph: Graph) -> str:
    lines = ["flowchart LR"]
    for name, node in graph.nodes(data=True):
        text = "<br>".join(re.sub(r"[^\w ,+]|_", _entity, line) for line in _lines(node))
        lines.append(f'    n{name}("{text}")')
        if _fill(node) != WHITE:
            lines.append(f"    style n{name} fill:{_fill(node)},color:#000000")
    for parent, child, edge in graph.edges(data=True):
        arrow = "==>" if edge.get("on_path") else "-->"
        reply = re.sub(r"[^\w ,+;]|_", _entity, _reply(edge))
        lines.append(f'    n{parent} {arrow}|"{reply}"| n{child}')
    chart = "\n".join(lines) + "\n"
    if len(graph.edges) > _MERMAID_EDGES or len(chart) > _MERMAID_CHARACTERS:
        raise TooLargeError(
            f"Mermaid draws at most {_MERMAID_EDGES} edges and {_MERMAID_CHARACTERS:,} characters, "
            f"and this view has {len(graph.edges):,} and {len(chart):,}: "
            "ask for a smaller depth, or write an SVG"
        )
    return chart


def outline(graph: Graph) -> str:
    """Write one line for each node, indented by its depth. A star marks a highlighted path."""
    is_path_alone = all(node.get("on_path") for node in graph.nodes.values())
    lines = []
    for name in nx.dfs_preorder_nodes(graph, ROOT):
        node = graph.nodes[name]
        code, *notes = _lines(node)
        replies = [f"({_reply(edge)})" for edge in graph.pred[name].values()]
        mark = ["*"] if node.get("on_path") and not is_path_alone else []
        text = " ".join([*replies, code, *mark])
        lines.append("  " * node["depth"] + f"{text}  {', '.join(notes)}".rstrip())
    return "\n".join(lines)


def _lines(node: Attributes) -> list[str]:
    if is_end(node):
        return [code_of(node), "the secret"]
    codes = counted(node["codes"], "code")
    if "," in node.get("codes_by_lies", ""):
        codes += f" ({node['codes_by_lies'].replace(',', '+')} by lies used)"
    rest = [f"at most {counted(node['guesses_left'], 'guess')}"] if node["cut"] else []
    return [code_of(node), codes, *rest]


def _reply(edge: Attributes) -> str:
    notes = [note for key, note in _EDGE_NOTES.items() if edge.get(key)]
    return "; ".join([edge["reply"], *notes])


def _fill(node: Attributes) -> str:
    return WIN_TINT if is_end(node) else LIE_TINT if node.get("certain_lies") else WHITE


def _entity(match: re.Match[str]) -> str:
    return f"#{ord(match[0])};"


def _dot_text(line: str) -> str:
    return line.replace("\\", "\\\\").replace("&", "&amp;")


def _dot_path(attributes: Attributes) -> dict[str, str]:
    return {"color": PATH, "penwidth": "3"} if attributes.get("on_path") else {}


def _dot_list(attributes: Attributes) -> str:
    pairs = (f"{key}={_dot_string(str(value))}" for key, value in attributes.items())
    return f"[{', '.join(pairs)}]"


def _dot_string(text: str) -> str:
    """DOT cannot hold a lone backslash before a quote, or at the end. A space is put after it."""
    spaced = _LONE_BACKSLASH.sub(r"\g<0> ", text)
    return '"' + spaced.replace('"', '\\"') + '"'
