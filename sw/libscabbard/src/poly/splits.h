/* Generated from spec/splits.py by `make generate`. */
#ifndef SCB_POLY_SPLITS_H
#define SCB_POLY_SPLITS_H
/* clang-format off */

#define SCB_MAX_PARTS 5
#define SCB_FOR_EACH_SPLIT(X) X(2) X(3) X(4) X(5)

/* ---- Karatsuba ---- */

SCB_INLINE void evaluate_2(vec *out, const vec *in)
{
    out[0] = ADD(in[0], in[1]);
    out[1] = in[0];
    out[2] = in[1];
}

SCB_INLINE void interpolate_2(vec *out, const vec *in)
{
    out[1] = SUB(SUB(in[0], in[1]), in[2]);
    out[0] = in[1];
    out[2] = in[2];
}

SCB_INLINE void combine_2(vec *out, const vec *in)
{
    const vec t0 = SUB(in[1], in[2]);
    out[1] = SUB(vec_all(0), t0);
    out[2] = SUB(in[0], in[1]);
    out[0] = in[1];
}

SCB_INLINE void join_2(vec *out, const vec *in)
{
    out[0] = ADD(in[0], in[2]);
    out[1] = ADD(in[0], in[1]);
}

/* ---- Toom-3 ---- */

SCB_INLINE void evaluate_3(vec *out, const vec *in)
{
    const vec t0 = ADD(UP(in[2], 1), in[1]);
    out[0] = ADD(UP(t0, 1), in[0]);
    const vec t2 = ADD(in[0], in[2]);
    out[1] = ADD(in[1], t2);
    out[2] = SUB(t2, in[1]);
    out[3] = in[0];
    out[4] = in[2];
}

SCB_INLINE void interpolate_3(vec *out, const vec *in)
{
    out[0] = UP(in[3], 1);
    out[4] = UP(in[4], 1);
    const vec t2 = TIMES(in[2], 21845);
    const vec t3 = SUB(SUB(SUB(vec_all(0), in[1]), out[4]), t2);
    const vec t4 = TIMES(in[0], 43691);
    out[1] = SUB(SUB(SUB(vec_all(0), UP(t3, 1)), in[3]), t4);
    const vec t6 = SUB(ADD(in[3], t2), in[1]);
    out[2] = SUB(t3, UP(t6, 1));
    out[3] = SUB(ADD(t4, t6), UP(out[4], 1));
}

SCB_INLINE void combine_3(vec *out, const vec *in)
{
    const vec t0 = SUB(in[1], in[3]);
    out[0] = TIMES(t0, 43691);
    const vec t2 = SUB(in[1], UP(in[2], 1));
    const vec t3 = SUB(in[2], UP(in[3], 1));
    const vec t4 = ADD(t2, t3);
    out[1] = SUB(vec_all(0), t4);
    const vec t6 = SUB(t2, t3);
    out[2] = TIMES(t6, 21845);
    const vec t8 = SUB(in[3], UP(in[4], 1));
    out[3] = SUB(t2, t8);
    const vec t10 = SUB(in[0], UP(in[1], 1));
    const vec t11 = SUB(t10, t3);
    out[4] = UP(t11, 1);
}

SCB_INLINE void join_3(vec *out, const vec *in)
{
    const vec t0 = ADD(in[1], in[2]);
    const vec t1 = UP(in[0], 1);
    out[0] = ADD(ADD(UP(t1, 1), in[4]), t0);
    out[1] = SUB(ADD(in[1], t1), in[2]);
    out[2] = ADD(ADD(in[0], in[3]), t0);
}

/* ---- Toom-4 ---- */

SCB_INLINE void evaluate_4(vec *out, const vec *in)
{
    const vec t0 = ADD(UP(in[0], 1), in[1]);
    const vec t1 = ADD(UP(t0, 1), in[2]);
    out[0] = ADD(UP(t1, 1), in[3]);
    const vec t3 = ADD(in[0], in[2]);
    const vec t4 = ADD(in[1], in[3]);
    out[1] = ADD(t3, t4);
    out[2] = SUB(t3, t4);
    const vec t7 = ADD(UP(in[2], 2), in[0]);
    const vec t8 = ADD(UP(in[3], 2), in[1]);
    out[3] = ADD(UP(t8, 1), t7);
    out[4] = SUB(t7, UP(t8, 1));
    out[5] = in[0];
    out[6] = in[3];
}

SCB_INLINE void interpolate_4(vec *out, const vec *in)
{
    const vec t0 = SUB(vec_all(0), UP(in[5], 1));
    out[0] = SUB(vec_all(0), UP(t0, 2));
    const vec t2 = UP(in[6], 2);
    const vec t3 = TIMES(in[4], 4369);
    const vec t4 = TIMES(in[3], 36409);
    const vec t5 = SUB(SUB(UP(t4, 1), UP(t2, 2)), UP(t3, 1));
    const vec t6 = TIMES(in[2], 14564);
    const vec t7 = TIMES(in[1], 21844);
    const vec t8 = SUB(t7, t6);
    const vec t9 = SUB(SUB(vec_all(0), UP(t8, 2)), t5);
    const vec t10 = TIMES(in[0], 16020);
    const vec t11 = SUB(vec_all(0), UP(t10, 2));
    out[1] = SUB(SUB(SUB(vec_all(0), UP(out[0], 1)), t11), t9);
    const vec t13 = ADD(ADD(t0, t3), t4);
    const vec t14 = ADD(t6, t7);
    const vec t15 = SUB(SUB(out[0], UP(t14, 2)), t13);
    out[2] = SUB(UP(t9, 1), t15);
    const vec t17 = SUB(ADD(t5, t8), t2);
    out[3] = SUB(SUB(ADD(UP(t15, 1), t11), t10), t17);
    const vec t19 = ADD(t13, t14);
    out[4] = SUB(UP(t17, 1), t19);
    out[5] = SUB(ADD(UP(t19, 1), t10), t2);
    out[6] = UP(t2, 1);
}

SCB_INLINE void combine_4(vec *out, const vec *in)
{
    const vec t0 = SUB(in[1], in[3]);
    const vec t1 = SUB(in[3], in[5]);
    const vec t2 = SUB(t0, UP(t1, 2));
    out[0] = TIMES(t2, 16020);
    const vec t4 = SUB(UP(in[1], 1), in[2]);
    const vec t5 = SUB(UP(in[3], 1), in[4]);
    const vec t6 = SUB(t4, UP(t5, 2));
    const vec t7 = SUB(UP(in[2], 1), in[3]);
    const vec t8 = SUB(UP(in[4], 1), in[5]);
    const vec t9 = SUB(t7, UP(t8, 2));
    const vec t10 = ADD(t6, t9);
    out[1] = TIMES(t10, 21844);
    const vec t12 = SUB(t6, t9);
    out[2] = TIMES(t12, 14564);
    const vec t14 = SUB(t4, t5);
    const vec t15 = SUB(t7, t8);
    const vec t16 = ADD(UP(t15, 1), t14);
    out[3] = TIMES(t16, 36409);
    const vec t18 = SUB(t14, UP(t15, 1));
    out[4] = TIMES(t18, 4369);
    const vec t20 = SUB(UP(in[5], 1), in[6]);
    const vec t21 = SUB(t5, t20);
    const vec t22 = SUB(t14, UP(t21, 2));
    out[5] = SUB(vec_all(0), UP(t22, 1));
    const vec t24 = SUB(UP(in[0], 1), in[1]);
    const vec t25 = SUB(t24, t7);
    const vec t26 = SUB(t25, UP(t15, 2));
    out[6] = UP(t26, 2);
}

SCB_INLINE void join_4(vec *out, const vec *in)
{
    const vec t0 = SUB(UP(in[3], 1), UP(in[4], 1));
    const vec t1 = SUB(in[1], in[2]);
    out[0] = ADD(ADD(ADD(UP(t0, 2), in[0]), in[6]), t1);
    const vec t3 = ADD(in[3], in[4]);
    const vec t4 = ADD(in[1], in[2]);
    const vec t5 = UP(in[0], 1);
    out[1] = ADD(ADD(UP(t3, 2), t4), t5);
    const vec t7 = UP(t5, 1);
    out[2] = ADD(ADD(t0, t1), t7);
    out[3] = ADD(ADD(ADD(UP(t7, 1), in[5]), t3), t4);
}

/* ---- Toom-5 ---- */

SCB_INLINE void evaluate_5(vec *out, const vec *in)
{
    const vec t0 = ADD(TIMES(in[4], 3), in[3]);
    const vec t1 = ADD(TIMES(t0, 3), in[2]);
    const vec t2 = ADD(TIMES(t1, 3), in[1]);
    out[0] = ADD(TIMES(t2, 3), in[0]);
    const vec t4 = ADD(in[2], in[4]);
    const vec t5 = ADD(in[0], t4);
    const vec t6 = ADD(in[1], in[3]);
    out[1] = ADD(t5, t6);
    out[2] = SUB(t5, t6);
    const vec t9 = ADD(UP(in[4], 2), in[2]);
    const vec t10 = ADD(UP(t9, 2), in[0]);
    const vec t11 = ADD(UP(in[3], 2), in[1]);
    out[3] = ADD(UP(t11, 1), t10);
    out[4] = SUB(t10, UP(t11, 1));
    const vec t14 = ADD(UP(in[0], 2), in[2]);
    const vec t15 = ADD(UP(t14, 2), in[4]);
    const vec t16 = ADD(UP(in[1], 2), in[3]);
    out[5] = ADD(UP(t16, 1), t15);
    out[6] = SUB(t15, UP(t16, 1));
    out[7] = in[0];
    out[8] = in[4];
}

SCB_INLINE void interpolate_5(vec *out, const vec *in)
{
    const vec t0 = TIMES(in[7], 21846);
    const vec t1 = UP(t0, 2);
    out[0] = TIMES(t1, 3);
    const vec t3 = UP(in[8], 1);
    const vec t4 = TIMES(in[6], 53261);
    const vec t5 = TIMES(in[5], 48351);
    const vec t6 = SUB(SUB(t5, t3), t4);
    const vec t7 = TIMES(in[4], 48351);
    const vec t8 = TIMES(in[3], 45147);
    const vec t9 = SUB(UP(t8, 1), UP(t7, 1));
    const vec t10 = SUB(SUB(vec_all(0), UP(t6, 2)), t9);
    const vec t11 = TIMES(in[2], 36409);
    const vec t12 = TIMES(in[1], 7282);
    const vec t13 = SUB(t12, t11);
    const vec t14 = SUB(UP(t13, 2), t10);
    const vec t15 = TIMES(in[0], 7365);
    const vec t16 = UP(t15, 2);
    out[1] = SUB(SUB(TIMES(t14, 65533), t1), t16);
    const vec t18 = ADD(ADD(UP(t0, 2), UP(t4, 1)), UP(t5, 1));
    const vec t19 = ADD(t7, t8);
    const vec t20 = SUB(SUB(SUB(vec_all(0), UP(t18, 2)), t0), t19);
    const vec t21 = ADD(t11, t12);
    const vec t22 = SUB(ADD(UP(t21, 2), t1), t20);
    out[2] = ADD(TIMES(t22, 65533), t14);
    out[8] = UP(t3, 2);
    const vec t25 = SUB(ADD(UP(t9, 2), t6), UP(out[8], 2));
    const vec t26 = UP(t13, 2);
    const vec t27 = SUB(SUB(SUB(t10, UP(t26, 2)), t13), t25);
    const vec t28 = SUB(SUB(vec_all(0), UP(t16, 2)), t15);
    out[3] = SUB(ADD(ADD(TIMES(t27, 65533), t16), t22), t28);
    const vec t30 = ADD(UP(t19, 2), t18);
    const vec t31 = UP(t21, 2);
    const vec t32 = SUB(SUB(SUB(t20, UP(t31, 2)), t21), t30);
    out[4] = ADD(TIMES(t32, 65533), t27);
    const vec t34 = SUB(ADD(t25, t26), out[8]);
    out[5] = SUB(ADD(ADD(TIMES(t34, 65533), t28), t32), t16);
    const vec t36 = ADD(t30, t31);
    out[6] = ADD(TIMES(t36, 65533), t34);
    out[7] = ADD(ADD(TIMES(out[8], 65533), t16), t36);
}

SCB_INLINE void combine_5(vec *out, const vec *in)
{
    const vec t0 = SUB(in[1], in[3]);
    const vec t1 = SUB(in[3], in[5]);
    const vec t2 = SUB(t0, UP(t1, 2));
    const vec t3 = SUB(in[5], in[7]);
    const vec t4 = SUB(t1, UP(t3, 2));
    const vec t5 = SUB(UP(t2, 2), t4);
    out[0] = TIMES(t5, 7365);
    const vec t7 = ADD(TIMES(in[2], 65533), in[1]);
    const vec t8 = ADD(TIMES(in[4], 65533), in[3]);
    const vec t9 = SUB(t7, UP(t8, 2));
    const vec t10 = ADD(TIMES(in[6], 65533), in[5]);
    const vec t11 = SUB(t8, UP(t10, 2));
    const vec t12 = SUB(UP(t9, 2), t11);
    const vec t13 = ADD(TIMES(in[3], 65533), in[2]);
    const vec t14 = ADD(TIMES(in[5], 65533), in[4]);
    const vec t15 = SUB(t13, UP(t14, 2));
    const vec t16 = ADD(TIMES(in[7], 65533), in[6]);
    const vec t17 = SUB(t14, UP(t16, 2));
    const vec t18 = SUB(UP(t15, 2), t17);
    const vec t19 = ADD(t12, t18);
    out[1] = TIMES(t19, 7282);
    const vec t21 = SUB(t12, t18);
    out[2] = TIMES(t21, 36409);
    const vec t23 = SUB(t7, t8);
    const vec t24 = SUB(t8, t10);
    const vec t25 = SUB(UP(t23, 2), t24);
    const vec t26 = SUB(t13, t14);
    const vec t27 = SUB(t14, t16);
    const vec t28 = SUB(UP(t26, 2), t27);
    const vec t29 = ADD(UP(t28, 1), t25);
    out[3] = TIMES(t29, 45147);
    const vec t31 = SUB(t25, UP(t28, 1));
    out[4] = TIMES(t31, 48351);
    const vec t33 = SUB(t23, UP(t24, 2));
    const vec t34 = SUB(t26, UP(t27, 2));
    const vec t35 = ADD(UP(t33, 1), t34);
    out[5] = TIMES(t35, 48351);
    const vec t37 = SUB(UP(t33, 1), t34);
    out[6] = TIMES(t37, 53261);
    const vec t39 = ADD(TIMES(in[8], 65533), in[7]);
    const vec t40 = SUB(t10, t39);
    const vec t41 = SUB(t24, UP(t40, 2));
    const vec t42 = SUB(UP(t33, 2), t41);
    out[7] = TIMES(t42, 21846);
    const vec t44 = ADD(TIMES(in[1], 65533), in[0]);
    const vec t45 = SUB(t44, t13);
    const vec t46 = SUB(t45, UP(t26, 2));
    const vec t47 = SUB(UP(t46, 2), t34);
    out[8] = UP(t47, 1);
}

SCB_INLINE void join_5(vec *out, const vec *in)
{
    const vec t0 = ADD(in[5], in[6]);
    const vec t1 = ADD(in[3], in[4]);
    const vec t2 = UP(t1, 2);
    const vec t3 = ADD(in[1], in[2]);
    const vec t4 = TIMES(in[0], 3);
    const vec t5 = TIMES(t4, 3);
    const vec t6 = TIMES(t5, 3);
    out[0] = ADD(ADD(ADD(ADD(TIMES(t6, 3), UP(t2, 2)), in[8]), t0), t3);
    const vec t8 = SUB(UP(in[5], 1), UP(in[6], 1));
    const vec t9 = SUB(UP(in[3], 1), UP(in[4], 1));
    const vec t10 = SUB(in[1], in[2]);
    out[1] = ADD(ADD(ADD(UP(t9, 2), t10), t6), t8);
    const vec t12 = UP(t0, 2);
    out[2] = ADD(ADD(ADD(t12, t2), t3), t5);
    out[3] = ADD(ADD(ADD(UP(t8, 2), t10), t4), t9);
    out[4] = ADD(ADD(ADD(ADD(UP(t12, 2), in[0]), in[7]), t1), t3);
}

/* clang-format on */
#endif
