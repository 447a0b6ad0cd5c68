"""Every program that is one slip away from a given one."""

import ast
import copy

COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OTHER_OPERATORS = {
    **{sign: [other for other in COMPARISONS if other is not sign] for sign in COMPARISONS},
    **{ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.And: [ast.Or], ast.Or: [ast.And]},
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add]},
}
TWINS = [("player", "dealer"), ("self", "other"), ("mine", "theirs"), ("p", "d"), ("b", "a")]
OTHER_NAMES = dict(TWINS) | {second: first for first, second in TWINS}


def slips_of(node):
    """Give what a node might have been written as."""

    def altered(**fields):
        other = copy.deepcopy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.Compare(ops=[sign]):
            yield from (altered(ops=[other()]) for other in OTHER_OPERATORS.get(type(sign), []))
        case ast.BinOp(op=sign) | ast.BoolOp(op=sign) | ast.AugAssign(op=sign):
            yield from (altered(op=other()) for other in OTHER_OPERATORS.get(type(sign), []))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield altered(value=not value)
        case ast.Constant(value=int(value)):
            yield from (altered(value=value + 1), altered(value=value - 1))
        case ast.Constant(value=str(value)):
            yield altered(value=value[:-1] or " ")
        case ast.Call(func=ast.Attribute() as method, args=[]):
            yield method
        case ast.While(test=test, body=body):
            yield ast.If(test, body, [])
        case ast.Name(id=name, ctx=ast.Load()) if name in OTHER_NAMES:
            yield altered(id=OTHER_NAMES[name])
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.stmt) and not isinstance(node, ast.ClassDef | ast.Import):
        yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source):
    """Return each mutant's source by a description of its slip."""
    found = {}
    for index, node in enumerate(ast.walk(ast.parse(source))):
        for slip in slips_of(node):
            tree = ast.parse(source)
            tree = Replace(list(ast.walk(tree))[index], slip).visit(tree)
            old, new = (ast.unparse(each).partition("\n")[0] for each in (node, slip))
            found[f"{node.lineno}:{node.col_offset} {old} -> {new}"] = ast.unparse(tree)
    return found
