//! The lines here are in the forms that rustc prints, with some symbols shortened.

use super::read;
use crate::audit::code::{Action, Code, Exit, Location, Value};

const ID_OF_U8: &str = "_RINvMs8_NtCsgEmfK2I1SDS_4core3anyNtB6_6TypeId2ofhECs6xxl1lAjzDf_1a";
const ID_OF_F32: &str = "_RINvMs8_NtCsgEmfK2I1SDS_4core3anyNtB6_6TypeId2offECs6xxl1lAjzDf_1a";
const ID_EQ: &str =
    "_RNvXs7_NtCsgEmfK2I1SDS_4core3anyNtB5_6TypeIdNtNtB7_3cmp9PartialEq2eqCs6xxl1lAjzDf_1a";

fn id(code: &Code, name: &str) -> u32 {
    code.symbols.iter().position(|symbol| symbol.name == name).unwrap() as u32
}

fn actions(code: &Code) -> Vec<Action> {
    code.functions[0].steps().map(|step| step.action.clone()).collect()
}

#[test]
fn computing_on_a_float_is_told_from_moving_one() {
    let code = read(
        r#"define hidden float @f(float %x, ptr align 4 %float) unnamed_addr #1 {
start:
  %_19 = load float, ptr %float, align 4, !dbg !26
  store float %x, ptr %float, align 4, !dbg !24
  %4 = insertvalue { i64, double } { i64 0, double poison }, double %_4, 1, !dbg !150
  %5 = select i1 %c, float %x, float 0.000000e+00
  %6 = bitcast <4 x float> %v to <2 x double>
  %7 = call i64 @llvm.ctpop.i64(i64 %float)
  %_18 = fcmp oeq float %_19, %x, !dbg !30
  %"gr\C3\B6\C3\9Fe" = fmul <4 x float> %v, %v, !dbg !31
  %8 = call i32 @llvm.fptosi.sat.i32.f32(float %x), !dbg !32
  %9 = tail call <4 x float> @llvm.x86.sse.max.ps(<4 x float> %v, <4 x float> %v)
  %10 = call float asm sideeffect alignstack inteldialect "sqrtss ${0:x}, ${0:x}", "=x,0,~{dirflag}"(float %x), !srcloc !9
  %_0 = bitcast float %x to i32, !dbg !33
  call void asm sideeffect "@ float (", "r,~{memory}"(ptr %float), !srcloc !9
  %11 = call i64 asm inteldialect "shl ${0:q}, 1\0Aadc ${0:q}, 0", "=r,0"(i64 %n), !srcloc !9
  %12 = call i64 asm inteldialect "shl ${0:q}, 1\0Acvtsi2sd xmm0, ${0:q}", "=r,0"(i64 %n), !srcloc !9
  ret float %x
}"#,
    );
    let floats = ["fcmp", "fmul", "llvm.fptosi.sat.i32.f32", "llvm.x86.sse.max.ps", "asm"];
    let floats = floats.map(|name| Action::Float(name.into()));
    let others = [Action::BitCast, Action::Assembly, Action::Assembly];
    assert_eq!(actions(&code), [&floats[..], &others].concat());
}

#[test]
fn each_kind_of_call_is_read() {
    let code = read(
        r#"target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
@alloc_04 = private unnamed_addr constant [5 x i8] c"@f.s\00", align 1
@alloc_79 = private unnamed_addr constant <{ ptr, [12 x i8] }> <{ ptr @alloc_04, [12 x i8] zeroinitializer }>, align 4
@vtable.0 = private unnamed_addr constant <{ ptr, [8 x i8], ptr }> <{ ptr @f, [8 x i8] c"\08\00,\00\04\00\00\00", ptr @"_ZN4core3fmt5float50_$LT$impl$GT$3fmtE" }>, align 4
define hidden i32 @f(ptr align 1 %0) unnamed_addr #1 personality ptr @rust_eh_personality !dbg !14 {
start:
  %14 = getelementptr inbounds i8, ptr %_42.1, i32 12, !dbg !33
  %15 = load ptr, ptr %14, align 4, !dbg !33, !invariant.load !12, !nonnull !12
  %_26 = invoke i32 %15(ptr align 1 %_42.0, { i32, i32 } %pair)
          to label %bb14 unwind label %cleanup, !dbg !34

bb14:                                             ; preds = %start
  %_33 = load ptr, ptr %0, align 4, !dbg !36
  call void %_33(ptr sret([16 x i8]) align 8 %_5, i1 zeroext true), !dbg !36
; call core::panicking::panic_const::panic_const_add_overflow
  %1 = call i32 (ptr, ...) @printf(ptr align 4 @alloc_79, ptr @vtable.0) #18, !dbg !36
  unreachable
}
declare zeroext i1 @"_ZN4core3fmt5float50_$LT$impl$GT$3fmtE"(ptr align 4, ptr align 8) unnamed_addr #1
declare noundef range(i32 -1, 9) i32 @printf(ptr, ...) unnamed_addr #6"#,
    );
    let [vtable] = &code.globals[..] else { panic!("strings and locations lead to no function") };
    let fmt = id(&code, "_ZN4core3fmt5float50_$LT$impl$GT$3fmtE");
    assert_eq!(vtable.pointers, [(0, id(&code, "f")), (3, fmt)]);
    assert_eq!(code.symbols[fmt as usize].signature, "i1(ptr,ptr)");
    let expected = [
        Action::Dispatch { slot: Some(3), signature: "i32(ptr,{ i32, i32 })".into() },
        Action::Dispatch { slot: None, signature: "void(sret([16 x i8]),i1)".into() },
        Action::Call(id(&code, "printf")),
        Action::Mention(vtable.symbol),
    ];
    assert_eq!(actions(&code), expected);
}

#[test]
fn a_step_has_the_place_of_the_outermost_call_or_of_its_macro() {
    let code = read(
        r#"define void @f() unnamed_addr #1 !dbg !1 {
start:
  %a = invoke float @llvm.sin.f32(float %x)
          to label %bb1 unwind label %cleanup, !dbg !5
bb1:                                              ; preds = %start
  %b = fneg float %a, !dbg !9
  ret void, !dbg !7
}
!1 = distinct !DISubprogram(name: "f", linkageName: "f", scope: !16, file: !2, line: 9, type: !11, scopeLine: 9, flags: DIFlagPrototyped, unit: !6)
!2 = !DIFile(filename: "src/gr\C3\BCn\\.rs", directory: "/game", checksumkind: CSK_MD5, checksum: "24c1")
!3 = !DIFile(filename: "/rustc/5980/library/core/src/macros/mod.rs", directory: "", checksumkind: CSK_MD5, checksum: "9ff3")
!4 = distinct !DILexicalBlock(scope: !1, file: !3, line: 45, column: 13)
!5 = !DILocation(line: 491, column: 5, scope: !4, inlinedAt: !6)
!6 = distinct !DILocation(line: 10, column: 23, scope: !1)
!7 = !DILocation(line: 12, scope: !1)
!9 = !DILocation(line: 46, column: 22, scope: !4)"#,
    );
    assert_eq!(code.files[0].replace("/game\\", "/game/"), "/game/src/grün\\.rs");
    let at = |file, line, column| Location { file, line, column };
    let function = &code.functions[0];
    assert_eq!((function.start, function.end), (Some(at(0, 9, 0)), Some(at(0, 12, 0))));
    let places: Vec<_> = function.steps().map(|step| (step.at, step.between)).collect();
    let in_macro = (Some(at(1, 46, 22)), Some([at(0, 10, 23), at(0, 12, 0)]));
    assert_eq!(places, [(Some(at(0, 10, 23)), None), in_macro]);
}

/// The condition of a branch on two `TypeId`s, of which `first` puts one into `%_5`.
fn condition(first: &str) -> (Code, Option<Value>) {
    let code = read(&format!(
        "define void @f() unnamed_addr #1 {{
start:
  %_7 = alloca [16 x i8], align 8
  %_5 = alloca [16 x i8], align 8
{first}
  call void @{ID_OF_F32}(ptr sret([16 x i8]) align 8 %_7), !dbg !20
  %_3 = call zeroext i1 @{ID_EQ}(ptr align 8 %_5, ptr align 8 %_7), !dbg !17
  br i1 %_3, label %bb6, label %bb4, !dbg !17
bb4:                                              ; preds = %start
  ret void
bb6:                                              ; preds = %start
  unreachable
}}
declare void @{ID_OF_U8}(ptr sret([16 x i8]) align 8) unnamed_addr #1
declare void @{ID_OF_F32}(ptr sret([16 x i8]) align 8) unnamed_addr #1"
    ));
    let condition = match &code.functions[0].blocks[0].exit {
        Exit::Switch { on, cases, otherwise } => {
            assert_eq!((&cases[..], *otherwise), (&[(1, 2)][..], 1));
            Some(on.clone())
        }
        Exit::AnyOf(_) => None,
    };
    (code, condition)
}

#[test]
fn a_test_of_a_type_is_known_unless_its_variable_may_change() {
    let through_memory =
        format!("  call void @{ID_OF_U8}(ptr sret([16 x i8]) align 8 %_5), !dbg !17");
    let as_a_pair = format!(
        "  %0 = call {{ i64, i64 }} @{ID_OF_U8}(), !dbg !17
  %1 = extractvalue {{ i64, i64 }} %0, 0, !dbg !17
  %2 = extractvalue {{ i64, i64 }} %0, 1, !dbg !17
  store i64 %1, ptr %_5, align 8, !dbg !17
  %3 = getelementptr inbounds i8, ptr %_5, i64 8, !dbg !17
  store i64 %2, ptr %3, align 8, !dbg !17"
    );
    for first in [&through_memory, &as_a_pair] {
        let (code, known) = condition(first);
        let ids = [ID_OF_U8, ID_OF_F32].map(|name| Value::TypeId(id(&code, name)));
        assert_eq!(known, Some(Value::Equal(Box::new(ids))));
        assert_eq!(condition(&format!("{first}\n{first}")).1, None);
        assert_eq!(condition(&format!("{first}\n  call void @change(ptr align 8 %_5)")).1, None);
        assert_eq!(condition(&format!("{first}\n  store ptr %_5, ptr %other, align 8")).1, None);
    }
}
