#include "textflag.h"

// func sumAVX2(starts *uint16, list *world, count int, always, ifPresent int32, target uint32) (all, wins uint32, known bool)
TEXT ·sumAVX2(SB), NOSPLIT, $0-49
	MOVQ starts+0(FP), SI
	MOVQ list+8(FP), DI
	MOVQ count+16(FP), CX
	MOVL always+24(FP), AX
	VMOVD AX, X0
	VPBROADCASTD X0, Y0
	MOVL ifPresent+28(FP), AX
	VMOVD AX, X1
	VPBROADCASTD X1, Y1
	MOVL $31, AX
	SUBL target+32(FP), AX
	VMOVD AX, X2              // Shifts the target's bit to the sign.
	VPCMPEQD Y3, Y3, Y3
	VPSRLD $16, Y3, Y3        // 0xffff in each lane.
	VPXOR Y4, Y4, Y4          // all
	VPXOR Y5, Y5, Y5          // wins
	VMOVDQA Y3, Y6            // The least entry.

next:
	VMOVDQU (DI), Y7
	VSHUFPS $0xdd, 32(DI), Y7, Y8 // present
	VSHUFPS $0x88, 32(DI), Y7, Y7 // index
	VPSLLD X2, Y8, Y8
	VPSRAD $31, Y8, Y8
	VPAND Y1, Y8, Y8
	VPADDD Y0, Y7, Y7
	VPADDD Y8, Y7, Y7
	VPCMPEQD Y9, Y9, Y9
	VPXOR Y10, Y10, Y10
	VPGATHERDD Y9, (SI)(Y7*2), Y10
	VPAND Y3, Y10, Y10
	VPMINUD Y10, Y6, Y6
	VPADDD Y10, Y4, Y4
	VPSRLD $8, Y10, Y10
	VPADDD Y10, Y5, Y5
	ADDQ $64, DI
	SUBQ $8, CX
	JGT next

	VPHADDD Y5, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPADDD X5, X4, X4
	VPHADDD X4, X4, X4
	VMOVD X4, AX
	VPEXTRD $1, X4, BX
	MOVL AX, all+40(FP)
	MOVL BX, wins+44(FP)
	VPXOR Y7, Y7, Y7
	VPCMPEQD Y7, Y6, Y6
	VPTEST Y6, Y6
	SETEQ known+48(FP)
	VZEROUPPER
	RET

// func shiftAVX2(to, list *world, count int, always world, ifPresent int32, target uint32)
TEXT ·shiftAVX2(SB), NOSPLIT, $0-40
	MOVQ to+0(FP), DI
	MOVQ list+8(FP), SI
	MOVQ count+16(FP), CX
	MOVL always_index+24(FP), AX
	MOVL always_present+28(FP), BX
	VMOVD AX, X0
	VPINSRD $1, BX, X0, X0
	VPBROADCASTQ X0, Y0
	MOVL ifPresent+32(FP), AX
	VMOVD AX, X1
	VPBROADCASTQ X1, Y1
	MOVL $31, AX
	SUBL target+36(FP), AX
	VMOVD AX, X2              // Shifts the target's bit to the sign.

next:
	VMOVDQU (SI), Y3
	VPSHUFD $0xf5, Y3, Y4     // present, in both lanes of a world
	VPSLLD X2, Y4, Y4
	VPSRAD $31, Y4, Y4
	VPAND Y1, Y4, Y4
	VPADDD Y0, Y3, Y3
	VPADDD Y4, Y3, Y3
	VMOVDQU Y3, (DI)
	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $4, CX
	JGT next

	VZEROUPPER
	RET
