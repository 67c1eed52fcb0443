%pot = kiln.throw porcelain : <2>
kiln.fire at 1300 C {
  kiln.load %pot : <2>
}
