// The named ops of linalg. Each has a row that says what it computes; a `defm` makes both.

#ifndef DIALECT_TABLE_ROW
#define DIALECT_TABLE_ROW
class DialectTableRow<Dialect dialect_, string table_> {
  Dialect dialect = dialect_;
  string table = table_;
}
#endif

class Linalg_Row<string mnemonic, string loops_, list<string> maps_, string body_>
    : DialectTableRow<Linalg_Dialect, "named_op"> {
  string op = "linalg." # mnemonic;
  // A letter for each loop, outermost first. Those that the output does not use are reductions.
  string loops = loops_;
  // The subscripts of each input, and last of the output. `h+y` is a window: h times its stride
  // plus y times its dilation. With no loops there is one for each dimension of the output, and
  // `*` is all of them, or none for a scalar.
  list<string> maps = maps_;
  // The output's new element, from the inputs' elements `a` to `d` and its old one, `out`. The
  // functions are the cases of ElementwiseKind, `index`, and conversions: `i32`, `f64`, and to
  // the output's type `cast_signed`, `cast_unsigned`, or `cast`, which is the op's attribute of
  // that name or else signed.
  string body = body_;
}

multiclass Linalg_Named<string mnemonic, string doc, string loops, list<string> maps, string body,
                        list<Trait> traits = [], dag attributes = (ins)> {
  def Op : Linalg_InsAndOuts<mnemonic, doc, attributes, traits>;
  def Row : Linalg_Row<mnemonic, loops, maps, body>;
}

defvar choosesCast = (ins DefaultValuedOptionalAttr<TypeFnAttr, "TypeFn::cast_signed">:$cast);

// ---- Element by element

let hasCanonicalizer = 1 in {
  def Linalg_CopyOp : Linalg_InsAndOuts<
      "copy", "Copies each element, converted to the output's type", choosesCast, []>;
  def Linalg_FillOp : Linalg_InsAndOuts<
      "fill", "Sets each element to one value", (ins), [LinalgFillOpInterface]>;
}
def : Linalg_Row<"copy", "", ["*", "*"], "cast(a)">;
def : Linalg_Row<"fill", "", ["*", "*"], "a">;

// Two rounds of a linear congruential generator, from the seed c, scaled to between a and b.
class Linalg_Scrambled<string x> : StrFunc<"add(mul(" # x # ", i32(1103515245)), i32(12345))">;
defvar random = Linalg_Scrambled<
    "add(i32(index(1)), " # Linalg_Scrambled<"add(i32(index(0)), c)">.result # ")">.result;
defm Linalg_FillRng2D : Linalg_Named<
    "fill_rng_2d", "Fills a matrix with pseudo-random numbers", "mn", ["", "", "", "m n"],
    !strconcat("cast_signed(add(mul(add(f64(2147483647), f64(", random,
               ")), mul(sub(b, a), 2.3283064e-10)), a))")>;

multiclass Linalg_Each<string mnemonic, list<string> inputs, string function = mnemonic> {
  defvar call = function # "(" # !interleave(inputs, ", ") # ")";
  defm "" : Linalg_Named<mnemonic, "Computes `" # call # "` at each position", "",
                         !listsplat("*", !add(!size(inputs), 1)), call>;
}
defm Linalg_Exp         : Linalg_Each<"exp", ["a"]>;
defm Linalg_Log         : Linalg_Each<"log", ["a"]>;
defm Linalg_Abs         : Linalg_Each<"abs", ["a"]>;
defm Linalg_Ceil        : Linalg_Each<"ceil", ["a"]>;
defm Linalg_Floor       : Linalg_Each<"floor", ["a"]>;
defm Linalg_NegF        : Linalg_Each<"negf", ["a"]>;
defm Linalg_Reciprocal  : Linalg_Each<"reciprocal", ["a"]>;
defm Linalg_Round       : Linalg_Each<"round", ["a"]>;
defm Linalg_Sqrt        : Linalg_Each<"sqrt", ["a"]>;
defm Linalg_Rsqrt       : Linalg_Each<"rsqrt", ["a"]>;
defm Linalg_Square      : Linalg_Each<"square", ["a"]>;
defm Linalg_Tanh        : Linalg_Each<"tanh", ["a"]>;
defm Linalg_Erf         : Linalg_Each<"erf", ["a"]>;
defm Linalg_Add         : Linalg_Each<"add", ["a", "b"]>;
defm Linalg_Sub         : Linalg_Each<"sub", ["a", "b"]>;
defm Linalg_Mul         : Linalg_Each<"mul", ["a", "b"]>;
defm Linalg_Div         : Linalg_Each<"div", ["a", "b"]>;
defm Linalg_DivUnsigned : Linalg_Each<"div_unsigned", ["a", "b"]>;
defm Linalg_Max         : Linalg_Each<"max", ["a", "b"], "max_signed">;
defm Linalg_Min         : Linalg_Each<"min", ["a", "b"], "min_signed">;
defm Linalg_PowF        : Linalg_Each<"powf", ["a", "b"]>;
defm Linalg_Select      : Linalg_Each<"select", ["a", "b", "c"]>;

// ---- Products

class Linalg_Doc<string what, string a, string b, string out>
    : StrFunc<what # ": `[" # out # "] += [" # a # "] * [" # b # "]`">;

defvar product = "add(out, mul(cast(a), cast(b)))";
// The inputs c and d are the zero points of a and b.
defvar quantized = "add(out, mul(sub(cast(a), cast(c)), sub(cast(b), cast(d))))";

multiclass Linalg_Product<string mnemonic, string loops, string a, string b, string out>
    : Linalg_Named<mnemonic, Linalg_Doc<"Product", a, b, out>.result, loops, [a, b, out], product,
                   [LinalgContractionOpInterface]>;
defm Linalg_Dot         : Linalg_Product<"dot", "k", "k", "k", "">;
defm Linalg_Matvec      : Linalg_Product<"matvec", "mk", "m k", "k", "m">;
defm Linalg_Vecmat      : Linalg_Product<"vecmat", "nk", "k", "k n", "n">;
defm Linalg_BatchMatvec : Linalg_Product<"batch_matvec", "bmk", "b m k", "b k", "b m">;
defm Linalg_BatchVecmat : Linalg_Product<"batch_vecmat", "bnk", "b k", "b k n", "b n">;
defm Linalg_Mmt4D       : Linalg_Product<"mmt4d", "MNKmnk", "M K m k", "N K n k", "M N m n">;
defm Linalg_BatchMmt4D  : Linalg_Product<"batch_mmt4d",
    "bMNKmnk", "b M K m k", "b N K n k", "b M N m n">;

// `indexing_maps` may transpose or broadcast the inputs of these.
multiclass Linalg_Matmul<string mnemonic, string loops, string a, string b, string out> {
  defvar maps = !subst("Linalg_", "", NAME) # "Op::getDefaultIndexingMaps($_builder.getContext())";
  let hasVerifier = 1 in
    def Op : Linalg_InsAndOuts<
        mnemonic, Linalg_Doc<"Product", a, b, out>.result,
        !con((ins DefaultValuedOptionalAttr<AffineMapArrayAttr, maps>:$indexing_maps), choosesCast),
        [LinalgContractionOpInterface]>;
  def Row : Linalg_Row<mnemonic, loops, [a, b, out], product>;
}
defm Linalg_Matmul      : Linalg_Matmul<"matmul", "mnk", "m k", "k n", "m n">;
defm Linalg_BatchMatmul : Linalg_Matmul<"batch_matmul", "bmnk", "b m k", "b k n", "b m n">;
defm Linalg_BatchReduceMatmul
    : Linalg_Matmul<"batch_reduce_matmul", "bmnk", "b m k", "b k n", "m n">;

def Linalg_ContractOp : Linalg_InsAndOuts<
    "contract", "Any product of two arrays that `indexing_maps` describes",
    !con((ins AffineMapArrayAttr:$indexing_maps), choosesCast), [LinalgContractionOpInterface]> {
  let results = (outs Variadic<AnyShaped>:$result_tensors);
  let regions = (region SizedRegion<1>:$combiner);
  let hasVerifier = 1;
}
def : Linalg_Row<"contract", "", ["*", "*", "*"], product>;

multiclass Linalg_QuantizedProduct<string mnemonic, string loops, string a, string b, string out>
    : Linalg_Named<mnemonic, Linalg_Doc<"Product with zero points", a, b, out>.result, loops,
                   [a, b, "", "", out], quantized>;
defm Linalg_QuantizedMatmul
    : Linalg_QuantizedProduct<"quantized_matmul", "mnk", "m k", "k n", "m n">;
defm Linalg_QuantizedBatchMatmul
    : Linalg_QuantizedProduct<"quantized_batch_matmul", "bmnk", "b m k", "b k n", "b m n">;

// ---- Sliding windows
//
// n is the batch, g the group, c the channel, f the filter and m the multiplier of channels.
// d, h and w are positions in the output, and z, y and x are positions in the window.

multiclass Linalg_Sliding<string mnemonic, string doc, string loops, list<string> maps,
                          string body> {
  defvar rank = !sub(!size(maps[0]), !size(!subst("+", "", maps[0])));
  defvar steps = DefaultValuedOptionalAttr<RankedI64ElementsAttr<[rank]>,
      "{" # !interleave(!listsplat("static_cast<int64_t>(1)", rank), ", ") # "}">;
  defm "" : Linalg_Named<mnemonic, doc, loops, maps, body, [LinalgConvolutionOpInterface],
                         (ins steps:$strides, steps:$dilations)>;
}
multiclass Linalg_PlainConv<string mnemonic, string loops, string image, string filter, string out>
    : Linalg_Named<mnemonic, Linalg_Doc<"Convolution", image, filter, out>.result, loops,
                   [image, filter, out], product, [LinalgConvolutionOpInterface]>;
multiclass Linalg_Conv<string mnemonic, string loops, string image, string filter, string out>
    : Linalg_Sliding<mnemonic, Linalg_Doc<"Convolution", image, filter, out>.result, loops,
                     [image, filter, out], product>;
multiclass Linalg_QuantizedConv<string mnemonic, string loops, string image, string filter,
                                string out>
    : Linalg_Sliding<mnemonic,
                     Linalg_Doc<"Convolution with zero points", image, filter, out>.result, loops,
                     [image, filter, "", "", out], quantized>;
// Only the shape of the second input counts.
multiclass Linalg_Pooling<string mnemonic, string function, string loops, string image,
                          string window, string out>
    : Linalg_Sliding<mnemonic,
                     "Pooling: `[" # out # "]` is the `" # function # "` of `[" # image # "]`",
                     loops, [image, window, out],
                     function # "(out, cast_" # !if(!eq(!find(function, "unsigned"), -1), "", "un")
                         # "signed(a))">;

defm Linalg_Conv1D : Linalg_PlainConv<"conv_1d",
    "wx", "w+x", "x", "w">;
defm Linalg_Conv2D : Linalg_PlainConv<"conv_2d",
    "hwyx", "h+y w+x", "y x", "h w">;
defm Linalg_Conv3D : Linalg_PlainConv<"conv_3d",
    "dhwzyx", "d+z h+y w+x", "z y x", "d h w">;
defm Linalg_Conv1DNwcWcf : Linalg_Conv<"conv_1d_nwc_wcf",
    "nwfxc", "n w+x c", "x c f", "n w f">;
defm Linalg_Conv1DNcwFcw : Linalg_Conv<"conv_1d_ncw_fcw",
    "nfwcx", "n c w+x", "f c x", "n f w">;
defm Linalg_Conv2DNhwcHwcf : Linalg_Conv<"conv_2d_nhwc_hwcf",
    "nhwfyxc", "n h+y w+x c", "y x c f", "n h w f">;
defm Linalg_Conv2DNhwcFhwc : Linalg_Conv<"conv_2d_nhwc_fhwc",
    "nhwfyxc", "n h+y w+x c", "f y x c", "n h w f">;
defm Linalg_Conv2DNhwcHwcfQ : Linalg_QuantizedConv<"conv_2d_nhwc_hwcf_q",
    "nhwfyxc", "n h+y w+x c", "y x c f", "n h w f">;
defm Linalg_Conv2DNhwcFhwcQ : Linalg_QuantizedConv<"conv_2d_nhwc_fhwc_q",
    "nhwfyxc", "n h+y w+x c", "f y x c", "n h w f">;
defm Linalg_Conv2DNchwFchwQ : Linalg_QuantizedConv<"conv_2d_nchw_fchw_q",
    "nfhwcyx", "n c h+y w+x", "f c y x", "n f h w">;
defm Linalg_Conv2DNchwFchw : Linalg_Conv<"conv_2d_nchw_fchw",
    "nfhwcyx", "n c h+y w+x", "f c y x", "n f h w">;
defm Linalg_Conv2DNgchwFgchw : Linalg_Conv<"conv_2d_ngchw_fgchw",
    "ngfhwcyx", "n g c h+y w+x", "f g c y x", "n g f h w">;
defm Linalg_Conv2DNgchwGfchw : Linalg_Conv<"conv_2d_ngchw_gfchw",
    "ngfhwcyx", "n g c h+y w+x", "g f c y x", "n g f h w">;
defm Linalg_Conv2DNhwgcGfhwc : Linalg_Conv<"conv_2d_nhwgc_gfhwc",
    "nhwgfyxc", "n h+y w+x g c", "g f y x c", "n h w g f">;
defm Linalg_Conv2DNhwgcGfhwcQ : Linalg_QuantizedConv<"conv_2d_nhwgc_gfhwc_q",
    "nhwgfyxc", "n h+y w+x g c", "g f y x c", "n h w g f">;
defm Linalg_Conv2DNgchwGfchwQ : Linalg_QuantizedConv<"conv_2d_ngchw_gfchw_q",
    "ngfhwcyx", "n g c h+y w+x", "g f c y x", "n g f h w">;
defm Linalg_Conv3DNdhwcDhwcf : Linalg_Conv<"conv_3d_ndhwc_dhwcf",
    "ndhwfzyxc", "n d+z h+y w+x c", "z y x c f", "n d h w f">;
defm Linalg_Conv3DNdhwcDhwcfQ : Linalg_QuantizedConv<"conv_3d_ndhwc_dhwcf_q",
    "ndhwfzyxc", "n d+z h+y w+x c", "z y x c f", "n d h w f">;
defm Linalg_Conv3DNcdhwFcdhw : Linalg_Conv<"conv_3d_ncdhw_fcdhw",
    "nfdhwczyx", "n c d+z h+y w+x", "f c z y x", "n f d h w">;

defm Linalg_DepthwiseConv1DNwcWc : Linalg_Conv<"depthwise_conv_1d_nwc_wc",
    "nwcx", "n w+x c", "x c", "n w c">;
defm Linalg_DepthwiseConv1DNcwCw : Linalg_Conv<"depthwise_conv_1d_ncw_cw",
    "nwcx", "n c w+x", "c x", "n c w">;
defm Linalg_DepthwiseConv1DNwcWcm : Linalg_Conv<"depthwise_conv_1d_nwc_wcm",
    "nwcmx", "n w+x c", "x c m", "n w c m">;
defm Linalg_DepthwiseConv2DNhwcHwc : Linalg_Conv<"depthwise_conv_2d_nhwc_hwc",
    "nhwcyx", "n h+y w+x c", "y x c", "n h w c">;
defm Linalg_DepthwiseConv2DNchwChw : Linalg_Conv<"depthwise_conv_2d_nchw_chw",
    "nhwcyx", "n c h+y w+x", "c y x", "n c h w">;
defm Linalg_DepthwiseConv2DNhwcHwcQ : Linalg_QuantizedConv<"depthwise_conv_2d_nhwc_hwc_q",
    "nhwcyx", "n h+y w+x c", "y x c", "n h w c">;
defm Linalg_DepthwiseConv2DNhwcHwcm : Linalg_Conv<"depthwise_conv_2d_nhwc_hwcm",
    "nhwcmyx", "n h+y w+x c", "y x c m", "n h w c m">;
defm Linalg_DepthwiseConv2DNhwcHwcmQ : Linalg_QuantizedConv<"depthwise_conv_2d_nhwc_hwcm_q",
    "nhwcmyx", "n h+y w+x c", "y x c m", "n h w c m">;
defm Linalg_DepthwiseConv3DNdhwcDhwc : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwc",
    "ndhwzyxc", "n d+z h+y w+x c", "z y x c", "n d h w c">;
defm Linalg_DepthwiseConv3DNcdhwCdhw : Linalg_Conv<"depthwise_conv_3d_ncdhw_cdhw",
    "ndhwzyxc", "n c d+z h+y w+x", "c z y x", "n c d h w">;
defm Linalg_DepthwiseConv3DNdhwcDhwcm : Linalg_Conv<"depthwise_conv_3d_ndhwc_dhwcm",
    "ndhwmzyxc", "n d+z h+y w+x c", "z y x c m", "n d h w c m">;

defm Linalg_PoolingNhwcSum : Linalg_Pooling<"pooling_nhwc_sum", "add",
    "nhwcyx", "n h+y w+x c", "y x", "n h w c">;
defm Linalg_PoolingNchwSum : Linalg_Pooling<"pooling_nchw_sum", "add",
    "nchwyx", "n c h+y w+x", "y x", "n c h w">;
defm Linalg_PoolingNhwcMax : Linalg_Pooling<"pooling_nhwc_max", "max_signed",
    "nhwcyx", "n h+y w+x c", "y x", "n h w c">;
defm Linalg_PoolingNhwcMaxUnsigned : Linalg_Pooling<"pooling_nhwc_max_unsigned", "max_unsigned",
    "nhwcyx", "n h+y w+x c", "y x", "n h w c">;
defm Linalg_PoolingNchwMax : Linalg_Pooling<"pooling_nchw_max", "max_signed",
    "nchwyx", "n c h+y w+x", "y x", "n c h w">;
defm Linalg_PoolingNhwcMin : Linalg_Pooling<"pooling_nhwc_min", "min_signed",
    "nhwcyx", "n h+y w+x c", "y x", "n h w c">;
defm Linalg_PoolingNhwcMinUnsigned : Linalg_Pooling<"pooling_nhwc_min_unsigned", "min_unsigned",
    "nhwcyx", "n h+y w+x c", "y x", "n h w c">;
defm Linalg_PoolingNwcSum : Linalg_Pooling<"pooling_nwc_sum", "add",
    "nwcx", "n w+x c", "x", "n w c">;
defm Linalg_PoolingNcwSum : Linalg_Pooling<"pooling_ncw_sum", "add",
    "ncwx", "n c w+x", "x", "n c w">;
defm Linalg_PoolingNwcMax : Linalg_Pooling<"pooling_nwc_max", "max_signed",
    "nwcx", "n w+x c", "x", "n w c">;
defm Linalg_PoolingNwcMaxUnsigned : Linalg_Pooling<"pooling_nwc_max_unsigned", "max_unsigned",
    "nwcx", "n w+x c", "x", "n w c">;
defm Linalg_PoolingNcwMax : Linalg_Pooling<"pooling_ncw_max", "max_signed",
    "ncwx", "n c w+x", "x", "n c w">;
defm Linalg_PoolingNwcMin : Linalg_Pooling<"pooling_nwc_min", "min_signed",
    "nwcx", "n w+x c", "x", "n w c">;
defm Linalg_PoolingNwcMinUnsigned : Linalg_Pooling<"pooling_nwc_min_unsigned", "min_unsigned",
    "nwcx", "n w+x c", "x", "n w c">;
defm Linalg_PoolingNdhwcSum : Linalg_Pooling<"pooling_ndhwc_sum", "add",
    "ndhwczyx", "n d+z h+y w+x c", "z y x", "n d h w c">;
defm Linalg_PoolingNdhwcMax : Linalg_Pooling<"pooling_ndhwc_max", "max_signed",
    "ndhwczyx", "n d+z h+y w+x c", "z y x", "n d h w c">;
defm Linalg_PoolingNdhwcMin : Linalg_Pooling<"pooling_ndhwc_min", "min_signed",
    "ndhwczyx", "n d+z h+y w+x c", "z y x", "n d h w c">;
