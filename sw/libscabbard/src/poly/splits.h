/* Generated from spec/splits.py by `make generate`. */
#ifndef SCB_POLY_SPLITS_H
#define SCB_POLY_SPLITS_H
/* clang-format off */

#define SCB_MAX_PARTS 5
#define SCB_FOR_EACH_SPLIT(X) X(2) X(3) X(4) X(5)

/* ---- Karatsuba ---- */

SCB_INLINE void evaluate_2(vec *out, const vec *in)
{
    out[0] = in[0] + in[1];
    out[1] = in[0];
    out[2] = in[1];
}

SCB_INLINE void interpolate_2(vec *out, const vec *in)
{
    out[1] = in[0] - in[2] - in[1];
    out[0] = in[1];
    out[2] = in[2];
}

SCB_INLINE void combine_2(vec *out, const vec *in)
{
    const vec t0 = in[1] - in[2];
    out[1] = -t0;
    out[2] = in[0] - in[1];
    out[0] = in[1];
}

SCB_INLINE void join_2(vec *out, const vec *in)
{
    out[0] = in[2] + in[0];
    out[1] = in[1] + in[0];
}

/* ---- Toom-3 ---- */

SCB_INLINE void evaluate_3(vec *out, const vec *in)
{
    const vec t0 = in[1] + (in[2] << 1);
    out[0] = in[0] + (t0 << 1);
    const vec t2 = in[0] + in[2];
    out[1] = t2 + in[1];
    out[2] = t2 - in[1];
    out[3] = in[0];
    out[4] = in[2];
}

SCB_INLINE void interpolate_3(vec *out, const vec *in)
{
    out[0] = (in[3] << 1);
    out[4] = (in[4] << 1);
    const vec t2 = in[2] * 21845;
    const vec t3 = -out[4] - t2 - in[1];
    const vec t4 = in[0] * 43691;
    out[1] = -in[3] - (t3 << 1) - t4;
    const vec t6 = in[3] + t2 - in[1];
    out[2] = t3 - (t6 << 1);
    out[3] = t6 + t4 - (out[4] << 1);
}

SCB_INLINE void combine_3(vec *out, const vec *in)
{
    const vec t0 = in[1] - in[3];
    out[0] = t0 * 43691;
    const vec t2 = in[1] - (in[2] << 1);
    const vec t3 = in[2] - (in[3] << 1);
    const vec t4 = t2 + t3;
    out[1] = -t4;
    const vec t6 = t2 - t3;
    out[2] = t6 * 21845;
    const vec t8 = in[3] - (in[4] << 1);
    out[3] = t2 - t8;
    const vec t10 = in[0] - (in[1] << 1);
    const vec t11 = t10 - t3;
    out[4] = (t11 << 1);
}

SCB_INLINE void join_3(vec *out, const vec *in)
{
    const vec t0 = in[2] + in[1];
    const vec t1 = (in[0] << 1);
    out[0] = in[4] + t0 + (t1 << 1);
    out[1] = in[1] + t1 - in[2];
    out[2] = in[3] + t0 + in[0];
}

/* ---- Toom-4 ---- */

SCB_INLINE void evaluate_4(vec *out, const vec *in)
{
    const vec t0 = in[1] + (in[0] << 1);
    const vec t1 = in[2] + (t0 << 1);
    out[0] = in[3] + (t1 << 1);
    const vec t3 = in[0] + in[2];
    const vec t4 = in[1] + in[3];
    out[1] = t3 + t4;
    out[2] = t3 - t4;
    const vec t7 = in[0] + (in[2] << 2);
    const vec t8 = in[1] + (in[3] << 2);
    out[3] = t7 + (t8 << 1);
    out[4] = t7 - (t8 << 1);
    out[5] = in[0];
    out[6] = in[3];
}

SCB_INLINE void interpolate_4(vec *out, const vec *in)
{
    const vec t0 = -(in[5] << 1);
    out[0] = -(t0 << 2);
    const vec t2 = (in[6] << 2);
    const vec t3 = in[4] * 4369;
    const vec t4 = in[3] * 36409;
    const vec t5 = (t4 << 1) - (t2 << 2) - (t3 << 1);
    const vec t6 = in[2] * 14564;
    const vec t7 = in[1] * 21844;
    const vec t8 = t7 - t6;
    const vec t9 = -t5 - (t8 << 2);
    const vec t10 = in[0] * 16020;
    const vec t11 = -(t10 << 2);
    out[1] = -(out[0] << 1) - t9 - t11;
    const vec t13 = t0 + t3 + t4;
    const vec t14 = t6 + t7;
    const vec t15 = out[0] - t13 - (t14 << 2);
    out[2] = (t9 << 1) - t15;
    const vec t17 = t5 + t8 - t2;
    out[3] = (t15 << 1) + t11 - t17 - t10;
    const vec t19 = t13 + t14;
    out[4] = (t17 << 1) - t19;
    out[5] = (t19 << 1) + t10 - t2;
    out[6] = (t2 << 1);
}

SCB_INLINE void combine_4(vec *out, const vec *in)
{
    const vec t0 = in[1] - in[3];
    const vec t1 = in[3] - in[5];
    const vec t2 = t0 - (t1 << 2);
    out[0] = t2 * 16020;
    const vec t4 = (in[1] << 1) - in[2];
    const vec t5 = (in[3] << 1) - in[4];
    const vec t6 = t4 - (t5 << 2);
    const vec t7 = (in[2] << 1) - in[3];
    const vec t8 = (in[4] << 1) - in[5];
    const vec t9 = t7 - (t8 << 2);
    const vec t10 = t6 + t9;
    out[1] = t10 * 21844;
    const vec t12 = t6 - t9;
    out[2] = t12 * 14564;
    const vec t14 = t4 - t5;
    const vec t15 = t7 - t8;
    const vec t16 = t14 + (t15 << 1);
    out[3] = t16 * 36409;
    const vec t18 = t14 - (t15 << 1);
    out[4] = t18 * 4369;
    const vec t20 = (in[5] << 1) - in[6];
    const vec t21 = t5 - t20;
    const vec t22 = t14 - (t21 << 2);
    out[5] = -(t22 << 1);
    const vec t24 = (in[0] << 1) - in[1];
    const vec t25 = t24 - t7;
    const vec t26 = t25 - (t15 << 2);
    out[6] = (t26 << 2);
}

SCB_INLINE void join_4(vec *out, const vec *in)
{
    const vec t0 = (in[3] << 1) - (in[4] << 1);
    const vec t1 = in[1] - in[2];
    out[0] = in[6] + (t0 << 2) + t1 + in[0];
    const vec t3 = in[4] + in[3];
    const vec t4 = in[2] + in[1];
    const vec t5 = (in[0] << 1);
    out[1] = (t3 << 2) + t4 + t5;
    const vec t7 = (t5 << 1);
    out[2] = t0 + t1 + t7;
    out[3] = in[5] + t3 + t4 + (t7 << 1);
}

/* ---- Toom-5 ---- */

SCB_INLINE void evaluate_5(vec *out, const vec *in)
{
    const vec t0 = in[3] + in[4] * 3;
    const vec t1 = in[2] + t0 * 3;
    const vec t2 = in[1] + t1 * 3;
    out[0] = in[0] + t2 * 3;
    const vec t4 = in[2] + in[4];
    const vec t5 = in[0] + t4;
    const vec t6 = in[1] + in[3];
    out[1] = t5 + t6;
    out[2] = t5 - t6;
    const vec t9 = in[2] + (in[4] << 2);
    const vec t10 = in[0] + (t9 << 2);
    const vec t11 = in[1] + (in[3] << 2);
    out[3] = t10 + (t11 << 1);
    out[4] = t10 - (t11 << 1);
    const vec t14 = in[2] + (in[0] << 2);
    const vec t15 = in[4] + (t14 << 2);
    const vec t16 = in[3] + (in[1] << 2);
    out[5] = t15 + (t16 << 1);
    out[6] = t15 - (t16 << 1);
    out[7] = in[0];
    out[8] = in[4];
}

SCB_INLINE void interpolate_5(vec *out, const vec *in)
{
    const vec t0 = in[7] * 21846;
    const vec t1 = (t0 << 2);
    out[0] = t1 * 3;
    const vec t3 = (in[8] << 1);
    const vec t4 = in[6] * 53261;
    const vec t5 = in[5] * 48351;
    const vec t6 = t5 - t3 - t4;
    const vec t7 = in[4] * 48351;
    const vec t8 = in[3] * 45147;
    const vec t9 = (t8 << 1) - (t7 << 1);
    const vec t10 = -(t6 << 2) - t9;
    const vec t11 = in[2] * 36409;
    const vec t12 = in[1] * 7282;
    const vec t13 = t12 - t11;
    const vec t14 = (t13 << 2) - t10;
    const vec t15 = in[0] * 7365;
    const vec t16 = (t15 << 2);
    out[1] = -t1 + t14 * 65533 - t16;
    const vec t18 = (t0 << 2) + (t4 << 1) + (t5 << 1);
    const vec t19 = t7 + t8;
    const vec t20 = -t0 - (t18 << 2) - t19;
    const vec t21 = t11 + t12;
    const vec t22 = t1 + (t21 << 2) - t20;
    out[2] = t14 + t22 * 65533;
    out[8] = (t3 << 2);
    const vec t25 = t6 + (t9 << 2) - (out[8] << 2);
    const vec t26 = (t13 << 2);
    const vec t27 = t10 - t25 - t13 - (t26 << 2);
    const vec t28 = -t15 - (t16 << 2);
    out[3] = t22 + t16 + t27 * 65533 - t28;
    const vec t30 = t18 + (t19 << 2);
    const vec t31 = (t21 << 2);
    const vec t32 = t20 - t30 - t21 - (t31 << 2);
    out[4] = t27 + t32 * 65533;
    const vec t34 = t25 + t26 - out[8];
    out[5] = t32 + t28 + t34 * 65533 - t16;
    const vec t36 = t30 + t31;
    out[6] = t34 + t36 * 65533;
    out[7] = t36 + t16 + out[8] * 65533;
}

SCB_INLINE void combine_5(vec *out, const vec *in)
{
    const vec t0 = in[1] - in[3];
    const vec t1 = in[3] - in[5];
    const vec t2 = t0 - (t1 << 2);
    const vec t3 = in[5] - in[7];
    const vec t4 = t1 - (t3 << 2);
    const vec t5 = (t2 << 2) - t4;
    out[0] = t5 * 7365;
    const vec t7 = in[1] + in[2] * 65533;
    const vec t8 = in[3] + in[4] * 65533;
    const vec t9 = t7 - (t8 << 2);
    const vec t10 = in[5] + in[6] * 65533;
    const vec t11 = t8 - (t10 << 2);
    const vec t12 = (t9 << 2) - t11;
    const vec t13 = in[2] + in[3] * 65533;
    const vec t14 = in[4] + in[5] * 65533;
    const vec t15 = t13 - (t14 << 2);
    const vec t16 = in[6] + in[7] * 65533;
    const vec t17 = t14 - (t16 << 2);
    const vec t18 = (t15 << 2) - t17;
    const vec t19 = t12 + t18;
    out[1] = t19 * 7282;
    const vec t21 = t12 - t18;
    out[2] = t21 * 36409;
    const vec t23 = t7 - t8;
    const vec t24 = t8 - t10;
    const vec t25 = (t23 << 2) - t24;
    const vec t26 = t13 - t14;
    const vec t27 = t14 - t16;
    const vec t28 = (t26 << 2) - t27;
    const vec t29 = t25 + (t28 << 1);
    out[3] = t29 * 45147;
    const vec t31 = t25 - (t28 << 1);
    out[4] = t31 * 48351;
    const vec t33 = t23 - (t24 << 2);
    const vec t34 = t26 - (t27 << 2);
    const vec t35 = (t33 << 1) + t34;
    out[5] = t35 * 48351;
    const vec t37 = (t33 << 1) - t34;
    out[6] = t37 * 53261;
    const vec t39 = in[7] + in[8] * 65533;
    const vec t40 = t10 - t39;
    const vec t41 = t24 - (t40 << 2);
    const vec t42 = (t33 << 2) - t41;
    out[7] = t42 * 21846;
    const vec t44 = in[0] + in[1] * 65533;
    const vec t45 = t44 - t13;
    const vec t46 = t45 - (t26 << 2);
    const vec t47 = (t46 << 2) - t34;
    out[8] = (t47 << 1);
}

SCB_INLINE void join_5(vec *out, const vec *in)
{
    const vec t0 = in[6] + in[5];
    const vec t1 = in[4] + in[3];
    const vec t2 = (t1 << 2);
    const vec t3 = in[2] + in[1];
    const vec t4 = in[0] * 3;
    const vec t5 = t4 * 3;
    const vec t6 = t5 * 3;
    out[0] = in[8] + t0 + (t2 << 2) + t3 + t6 * 3;
    const vec t8 = (in[5] << 1) - (in[6] << 1);
    const vec t9 = (in[3] << 1) - (in[4] << 1);
    const vec t10 = in[1] - in[2];
    out[1] = t8 + (t9 << 2) + t10 + t6;
    const vec t12 = (t0 << 2);
    out[2] = t12 + t2 + t3 + t5;
    out[3] = (t8 << 2) + t9 + t10 + t4;
    out[4] = in[7] + (t12 << 2) + t1 + t3 + in[0];
}

/* clang-format on */
#endif
