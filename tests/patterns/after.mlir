func.func @twice(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.scale"(%arg0) <{by = 2 : i32}> : (i32) -> i32
  %1 = "mill.add"(%arg0, %arg1) : (i32, i32) -> i32
  %2 = "mill.r1"(%1) : (i32) -> i32
  return %0, %2 : i32, i32
}
func.func @ignored(%arg0: i32, %arg1: i32, %arg2: f32) -> (f32, i32) {
  %0 = "mill.pair"(%arg0, %arg2) : (i32, f32) -> i32
  %1 = "mill.pair"(%arg2, %arg0) : (f32, i32) -> i32
  %2 = "mill.r2"(%1) : (i32) -> i32
  return %arg2, %2 : f32, i32
}
func.func @even(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32, i32) {
  %0 = "mill.scale"(%arg0) <{by = 16 : i32}> : (i32) -> i32
  %1 = "mill.scale"(%arg0) <{by = 3 : i32}> : (i32) -> i32
  %2 = "mill.r3"(%1) : (i32) -> i32
  %3 = "mill.scale"(%arg0) <{by = 0 : i32}> : (i32) -> i32
  return %0, %2, %3 : i32, i32, i32
}
func.func @either(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.neg"(%arg0) : (i32) -> i32
  %1 = "mill.pair"(%arg1, %0) : (i32, i32) -> i32
  %2 = "mill.add"(%arg0, %arg1) : (i32, i32) -> i32
  %3 = "mill.neg"(%arg1) : (i32) -> i32
  %4 = "mill.pair"(%3, %3) : (i32, i32) -> i32
  %5 = "mill.r4"(%4) : (i32) -> i32
  return %2, %5 : i32, i32
}
func.func @enum_case(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.grind"(%arg0) <{grade = 1 : i32}> : (i32) -> i32
  %1 = "mill.grind"(%arg1) <{grade = 1 : i32}> : (i32) -> i32
  %2 = "mill.r5"(%1) : (i32) -> i32
  return %0, %2 : i32, i32
}
func.func @defaults(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.scale"(%arg0) <{by = 7 : i32}> : (i32) -> i32
  %1 = "mill.tag"(%0) <{rank = 1 : i32}> : (i32) -> i32
  %2 = "mill.scale"(%arg1) <{by = 2 : i32}> : (i32) -> i32
  %3 = "mill.tag"(%2) <{label = "x", rank = 1 : i32}> : (i32) -> i32
  return %1, %3 : i32, i32
}
func.func @named(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.tag"(%arg0) <{rank = 3 : i32}> : (i32) -> i32
  %1 = "mill.tag"(%arg1) : (i32) -> i32
  %2 = "mill.r7"(%1) : (i32) -> i32
  return %0, %2 : i32, i32
}
func.func @each(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.neg"(%arg1) : (i32) -> i32
  %1 = "mill.join"(%arg0, %0) : (i32, i32) -> i32
  %2 = "mill.pack"(%arg0, %0, %arg1) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, i32) -> i32
  %3 = "mill.join"(%arg0, %0, %0) : (i32, i32, i32) -> i32
  %4 = "mill.r8"(%3) : (i32) -> i32
  return %2, %4 : i32, i32
}
func.func @gather(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0 = "mill.pack"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, f32) -> i32
  %1 = "mill.join"(%arg0, %arg1) : (i32, i32) -> i32
  return %1 : i32
}
func.func @auxiliary(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0:2 = "mill.split"(%arg2) : (f32) -> (i32, i64)
  "mill.log"(%0#1) <{text = "high"}> : (i64) -> ()
  return %0#0 : i32
}
func.func @supplement(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0 = "mill.neg"(%arg0) : (i32) -> i32
  "mill.log"(%0) <{text = "made"}> : (i32) -> ()
  return %0 : i32
}
func.func @benefit(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0 = "mill.neg"(%arg0) : (i32) -> i32
  %1 = "mill.cast"(%0) : (i32) -> i32
  return %1 : i32
}
func.func @built_types(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0 = "mill.test"(%arg2) : (f32) -> i1
  %1 = "mill.cast"(%arg2) : (f32) -> f32
  %2 = "mill.pair"(%0, %1) : (i1, f32) -> i32
  return %2 : i32
}
func.func @conditions(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.scale"(%arg0) <{by = 5 : i32}> : (i32) -> i32
  %1 = "mill.scale"(%0) <{by = 2 : i32}> : (i32) -> i32
  %2 = "mill.scale"(%arg0) <{by = 2 : i32}> : (i32) -> i32
  %3 = "mill.scale"(%1) <{by = 9 : i32}> : (i32) -> i32
  %4 = "mill.r14"(%3) : (i32) -> i32
  return %2, %4 : i32, i32
}
func.func @bound_results(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0:2 = "mill.split"(%arg0) : (i32) -> (i32, i32)
  %1 = "mill.pair"(%0#1, %0#0) : (i32, i32) -> i32
  return %1 : i32
}
func.func @located(%arg0: i32, %arg1: i32, %arg2: f32) -> i32 {
  %0 = "mill.neg"(%arg0) : (i32) -> i32
  %1 = "mill.scale"(%arg0) <{by = 1 : i32}> : (i32) -> i32
  %2 = "mill.add"(%0, %1) : (i32, i32) -> i32
  return %2 : i32
}
func.func @trait(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32, i32) {
  %0 = "mill.add"(%arg0, %arg1) : (i32, i32) -> i32
  %1 = "mill.neg"(%0) : (i32) -> i32
  %2 = "mill.r17"(%arg0) : (i32) -> i32
  %3 = "mill.cast"(%arg0) : (i32) -> i32
  %4 = "mill.r17"(%3) : (i32) -> i32
  return %1, %2, %4 : i32, i32, i32
}
func.func @several(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32) {
  %0 = "mill.cast"(%arg2) : (f32) -> i32
  %1 = "mill.pair"(%arg2, %arg2) : (f32, f32) -> i32
  return %0, %1 : i32, i32
}
func.func @variadic_results(%arg0: i32, %arg1: i32, %arg2: f32) -> (i32, i32, i32) {
  %0:3 = "mill.fan"(%arg0) : (i32) -> (i32, i32, i32)
  return %0#0, %0#1, %0#2 : i32, i32, i32
}
func.func @no_results(%arg0: i32, %arg1: i32, %arg2: f32) {
  "mill.log"(%arg0) <{text = "sunk"}> : (i32) -> ()
  return
}
