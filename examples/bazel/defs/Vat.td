include "VatBase.td"

def Vat_DipOp : Vat_Op<"dip"> {
  let summary = "Leave the cloth in the dye";
}
