func.func @scarf(%plain: !dye.cloth<2 by 2>) -> !dye.cloth<4 by 2> {
  %blue = dye.dip %plain in "#1f3a93" for 120 min : !dye.cloth<2>
  %pale = dye.dip %plain in "#1f3a93" for 0 min : !dye.cloth<2>
  %scarf = dye.sew %blue, %pale : (!dye.cloth<2>, !dye.cloth<2>) -> !dye.cloth<4 by 2>
  return %scarf : !dye.cloth<4 by 2>
}
