/* A tree in the layout of pdaqp, with its header's sizes. It is x[0] + x[1], but at most 1, and 2 x[0]. */
#define TANK_N_PARAMETER 2
#define TANK_N_SOLUTION 2
c_float_store tank_halfplanes[6] = {
(c_float_store)1.0, (c_float_store)1.0, (c_float_store)1.0,
(c_float_store)-1.0, (c_float_store)0.0, (c_float_store)-3.0e0,
};
c_float_store tank_feedbacks[12] = {
(c_float_store)1.0, (c_float_store)1.0, (c_float_store)0.0,
(c_float_store)2.0, (c_float_store)0.0, (c_float_store)0.0,
(c_float_store)0.0, (c_float_store)0.0, (c_float_store)1.0,
(c_float_store)2.0, (c_float_store)0.0, (c_float_store)0.0,
};
c_float tank_out_min[2] = {(c_float)-1.0e30, (c_float)-4.0,};
c_float tank_out_max[2] = {(c_float)1.0e30, (c_float)5.0,};
c_int tank_hp_list[7] = {(c_int)0, (c_int)1, (c_int)1, (c_int)1, (c_int)1, (c_int)0, (c_int)0,};
c_int tank_jump_list[7] = {(c_int)1, (c_int)2, (c_int)3, (c_int)0, (c_int)0, (c_int)0, (c_int)0,};
