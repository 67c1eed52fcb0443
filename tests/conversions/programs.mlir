// Programs that test_programs.py runs.

!matrix = memref<?x?xi32, strided<[?, ?], offset: ?>>

func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %m = memref.dim %a, %c0 : !matrix
  %k = memref.dim %a, %c1 : !matrix
  %n = memref.dim %b, %c1 : !matrix
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c1, %c1) {
    %sum = scf.for %p = %c0 to %k step %c1 iter_args(%partial = %zero) -> i32 {
      %x = memref.load %a[%i, %p] : !matrix
      %y = memref.load %b[%p, %j] : !matrix
      %xy = arith.muli %x, %y : i32
      %next = arith.addi %partial, %xy : i32
      scf.yield %next : i32
    }
    memref.store %sum, %c[%i, %j] : !matrix
  }
  return
}

func.func @gcd(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %last:2 = scf.while (%x = %a, %y = %b) : (index, index) -> (index, index) {
    %more = arith.cmpi ne, %y, %c0 : index
    scf.condition(%more) %x, %y : index, index
  } do {
  ^bb0(%x: index, %y: index):
    %rest = arith.remsi %x, %y : index
    scf.yield %y, %rest : index, index
  }
  %size = math.absi %last#0 : index
  return %size : index
}

func.func @rounds(%stop: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %one = arith.constant 1 : i8
  %end = arith.trunci %stop : i64 to i8
  %count = scf.for unsigned %i = %one to %end step %one iter_args(%n = %c0) -> i64 : i8 {
    %next = arith.addi %n, %c1 : i64
    scf.yield %next : i64
  }
  return %count : i64
}

func.func private @both(%x: index) -> (index, index) {
  %c10 = arith.constant 10 : index
  %high = arith.muli %x, %c10 : index
  return %x, %high : index, index
}

func.func @choose(%x: index) -> index {
  %pair:2 = call @both(%x) : (index) -> (index, index)
  %chosen = scf.index_switch %x -> index
  case -2 {
    scf.yield %pair#1 : index
  }
  case 4294967297 {
    %c7 = arith.constant 7 : index
    scf.yield %c7 : index
  }
  default {
    %r = scf.execute_region -> index {
      %flag = arith.index_cast %x : index to i32
      cf.switch %flag : i32, [default: ^done(%pair#0 : index), -5: ^negate]
    ^negate:
      %c0 = arith.constant 0 : index
      %negated = arith.subi %c0, %x : index
      cf.br ^done(%negated : index)
    ^done(%value: index):
      scf.yield %value : index
    }
    scf.yield %r : index
  }
  return %chosen : index
}

func.func @divide(%out: memref<?x8xindex>, %start: index, %stop: index, %by: index) {
  affine.for %i = %start to %stop {
    %row = affine.apply affine_map<(d0)[s0] -> (d0 - s0)>(%i)[%start]
    %a = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%i)
    %b = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
    %c = affine.apply affine_map<(d0) -> (d0 mod 8)>(%i)
    %d = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%by]
    %e = affine.min affine_map<(d0)[s0] -> (d0 floordiv s0, 1)>(%i)[%by]
    %f:3 = affine.delinearize_index %i into (3, %by) : index, index, index
    %g = affine.linearize_index [%f#0, %f#1, %f#2] by (3, %by) : index
    %h = affine.if affine_set<(d0) : (d0 + 2 >= 0, d0 mod 2 == 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %by : index
    }
    affine.store %a, %out[%row, 0] : memref<?x8xindex>
    affine.store %b, %out[%row, 1] : memref<?x8xindex>
    affine.store %c, %out[%row, 2] : memref<?x8xindex>
    affine.store %d, %out[%row, 3] : memref<?x8xindex>
    affine.store %e, %out[%row, 4] : memref<?x8xindex>
    affine.store %f#1, %out[%row, 5] : memref<?x8xindex>
    affine.store %g, %out[%row, 6] : memref<?x8xindex>
    affine.store %h, %out[%row, 7] : memref<?x8xindex>
  }
  return
}

func.func @triangle(%m: memref<7x5xi64>) -> i64 {
  %zero = arith.constant 0 : i64
  %total = affine.for %i = 0 to 7 step 2 iter_args(%partial = %zero) -> i64 {
    %row = affine.parallel (%j) = (max(0, %i - 3)) to (min(5, %i + 1)) reduce ("addi") -> i64 {
      %x = affine.load %m[%i, %j] : memref<7x5xi64>
      affine.yield %x : i64
    }
    %next = arith.addi %partial, %row : i64
    affine.yield %next : i64
  }
  return %total : i64
}

func.func @slice(%m: memref<?x?x?xi32>, %out: !matrix, %plane: index, %n: index, %step: index) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %view = memref.subview %m[1, %plane, 2] [%n, 1, %c3] [%step, 1, %c2]
      : memref<?x?x?xi32> to !matrix
  %turned = memref.transpose %view (i, j) -> (j, i) : !matrix to !matrix
  memref.copy %turned, %out : !matrix to !matrix
  return
}

func.func @regroup(%m: memref<?x6xi32>, %out: memref<?x3xi32>, %rows: index) {
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [%rows, 2, 3]
      : memref<?x6xi32> into memref<?x2x3xi32>
  %joined = memref.collapse_shape %split [[0, 1], [2]] : memref<?x2x3xi32> into memref<?x3xi32>
  scf.forall (%i, %j) in (%rows, 3) {
    %x = memref.load %joined[%i, %j] : memref<?x3xi32>
    memref.store %x, %out[%i, %j] : memref<?x3xi32>
  }
  return
}

memref.global "private" constant @primes : memref<2x3xi16> = dense<[[2, 3, 5], [7, 11, -13]]>

// Swaps two buffers in each round, and reads the last through a view of its bytes.
func.func @buffers(%rounds: index, %out: memref<6xi16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c14 = arith.constant 14 : index
  %primes = memref.get_global @primes : memref<2x3xi16>
  %flat = memref.reinterpret_cast %primes to offset: [0], sizes: [6], strides: [1]
      : memref<2x3xi16> to memref<6xi16>
  %bytes = memref.alloc(%c14) {alignment = 64} : memref<?xi8>
  %heap = memref.view %bytes[%c2][] : memref<?xi8> to memref<6xi16>
  %stack = memref.alloca() : memref<6xi16>
  memref.copy %flat, %heap : memref<6xi16> to memref<6xi16>
  %last:2 = scf.for %round = %c0 to %rounds step %c1 iter_args(%from = %heap, %to = %stack)
      -> (memref<6xi16>, memref<6xi16>) {
    %c6 = arith.constant 6 : index
    scf.for %i = %c0 to %c6 step %c1 {
      %x = memref.load %from[%i] : memref<6xi16>
      %twice = arith.addi %x, %x : i16
      memref.store %twice, %to[%i] : memref<6xi16>
    }
    scf.yield %to, %from : memref<6xi16>, memref<6xi16>
  }
  memref.copy %last#0, %out : memref<6xi16> to memref<6xi16>
  memref.dealloc %bytes : memref<?xi8>
  return
}

func.func @update(%m: memref<4xi64>, %x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = memref.atomic_rmw addi %x, %m[%c0] : (i64, memref<4xi64>) -> i64
  %b = memref.atomic_rmw maxu %x, %m[%c1] : (i64, memref<4xi64>) -> i64
  %c = memref.atomic_rmw muli %x, %m[%c2] : (i64, memref<4xi64>) -> i64
  %d = memref.generic_atomic_rmw %m[%c3] : memref<4xi64> {
  ^bb0(%old: i64):
    %new = arith.subi %c, %old : i64
    memref.atomic_yield %new : i64
  }
  return %d : i64
}

// Each round of a while loop has a buffer of its own, which the next round still reads.
func.func @chain(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloca() : memref<index>
  memref.store %c1, %first[] : memref<index>
  %last:2 = scf.while (%i = %c0, %old = %first) : (index, memref<index>) -> (index, memref<index>) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %old : index, memref<index>
  } do {
  ^bb0(%i: index, %old: memref<index>):
    %new = memref.alloca() : memref<index>
    memref.store %c0, %new[] : memref<index>
    %x = memref.load %old[] : memref<index>
    %twice = arith.addi %x, %x : index
    memref.store %twice, %new[] : memref<index>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %new : index, memref<index>
  }
  %power = memref.load %last#1[] : memref<index>
  %is_zero = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %is_zero, ^done(%n : index), ^done(%power : index)
^done(%result: index):
  return %result : index
}
