%pot = kiln.throw stoneware : <5>
%spare = kiln.throw porcelain : <1>
kiln.fire at 2192 F {
  kiln.load %pot on 1 : <5>
}
