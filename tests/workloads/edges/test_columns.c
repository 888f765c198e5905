#include "tests/support/edge_lists.h"

#define PATH_OF_THREE "3 vertices, 1 types, 1 relations, edges 1 1"

TEST(headers_and_conventions_give_the_roles)
{
    const char *const forms[] = {
        "a b 1\nb c 2\n",
        "a,b,1,\nb,c,2,\n",
        "1;2;0,5\n2;3;1,5\n",
        "1 2 0,5\n2 3 1,5\n",
        "a  b  2024-01-01 10:00:00\nb  c  2024-01-01 11:00:00\n",
        "New York\tSan Jose\t1\nSan Jose\tRome\t2\n",
        "Time (s),To,From\n1,b,a\n2,c,b\n",
        "source_id,source_name,target_id,created_at\n1,x,2,5\n2,x,3,6\n",
        "from,to,subject,date\na,b,hi,2024-01-01\nb,c,re: hi,2024-01-02\n",
        "src,dst,Date,Time\na,b,2024-01-01,09:00\nb,c,2024-01-01,10:00\n",
        "Edges from source to target by time\nsrc,dst,time\na,b,1\nb,c,2\n",
        "Orders, winter\n\n1,2,5\n2,3,6\n",
        "Orders winter 2024\n\n1 2 5\n2 3 6\n",
        "# time src dst\n5 1 2\n6 2 3\n",
        "# columns: time, src, dst\n# ----\n5 1 2\n6 2 3\n",
        "% a remark\n1 2 5\n2 3 6\n",
        "% asym positive\n% 2 3 3\n1 2\t9 5\n2 3\t9 6\n",
        "day,src,dst,callsign,typecode\n2019-01-01,a,b,,\n2019-01-02,b,c,X,Y\n",
        ",u,i,ts,label,idx\n0,1,2,0.0,0,1\n1,2,3,36.0,1,2\n",
        "SOURCE_SUBREDDIT\tTARGET_SUBREDDIT\tTIMESTAMP\tPROPERTIES\na\tb\t1\t1,2,3\nb\tc\t2\t4,5,6\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        CHECK_EDGES(forms[i], "", PATH_OF_THREE);
    CHECK_EDGES("ts,head,tail,relation_type\n1,Q1,Q2,P1\n1,Q1,Q2,P2\n", "",
                "2 vertices, 1 types, 2 relations, edges 2");
}

TEST(user_7_is_not_item_7)
{
    const char *const apart = "4 vertices, 2 types, 1 relations, edges 1 1";
    CHECK_EDGES("user_id,item_id,timestamp,state_label,comma_separated_list_of_features\n"
                "7,7,0.0,0,0.1,0.2,0.3\n8,8,6.0,0,0.4,0.5,0.6\n",
                "", apart);
    CHECK_EDGES("% bip unweighted\n7 7 1 1\n8 8 1 2\n", "", apart);
    CHECK_EDGES("7 7 1\n8 8 2\n", "src_type: user, dst_type: item", apart);
    CHECK_EDGES("src,src_type,dst,dst_type,time\n7,user,7,item,1\n8,user,8,item,2\n", "", apart);
    CHECK_EDGES("7,user,7,item,1\n8,user,8,item,2\n", "columns: [src, src_type, dst, dst_type, time]", apart);
    CHECK_EDGES("ACTIONID\tUSERID\tTARGETID\tTIMESTAMP\n0\t7\t7\t1\n", "", "!may be numbered apart");
}

TEST(a_konect_file_says_whether_it_is_directed)
{
    CHECK_EDGES("% sym unweighted\n1 2\n", "", "edges 2");
    CHECK_EDGES("% sym unweighted\n1 2\n", "undirected: false", "edges 1");
    CHECK_EDGES("% asym positive\n1 2 5\n2 3 6\n", "", "edges 2");
    CHECK_EDGES("% asym dynamic\n1 2 +1 5\n1 2 -1 6\n", "", "!removes an edge");
}

TEST(the_columns_key_overrides_any_header)
{
    CHECK_EDGES("buyer,seller,bought\na,b,1\nb,c,2\n", "columns: [src, dst, time]", PATH_OF_THREE);
    CHECK_EDGES("buyer,seller\nu1,u2\nu2,u3\n", "columns: [src, dst]", "3 vertices, 1 types, 1 relations, edges 2");
    CHECK_EDGES("src,dst,time\n1,a,b\n2,b,c\n", "columns: Time Source Target", PATH_OF_THREE);
    CHECK_EDGES("a,b,1,x,y\nb,c,2,x,y\n", "columns: [src, dst, time, ...]", PATH_OF_THREE);
    CHECK_EDGES("u1,u2,never\nu2,u3,2\n", "columns: [src, dst, time]", "!e.csv:1: the time \"never\"");
    CHECK_EDGES("a,b,1,x\n", "columns: [src, dst, time]", "!lists 3 roles, but the file has 4");
    CHECK_EDGES("a,b,1\n", "columns: [src, dst, skip, time]", "!lists 4 roles, but the file has 3");
    CHECK_EDGES("a,b,1\n", "columns: [src, src, time]", "!has src twice");
    CHECK_EDGES("a,b,1\n", "columns: [src, skip, time]", "!no column is dst");
    CHECK_EDGES("a,b,1\n", "columns: [src, dst, tim]", "!has no role \"tim\"");
}

TEST(a_file_with_two_readings_is_refused_with_a_columns_line)
{
    CHECK_EDGES("1 2 3 4\n", "", "!\"columns: [src, dst, skip, time]\"");
    CHECK_EDGES("buyer,seller,bought\na,b,1\n", "", "!\"columns: [src, dst, time]\"");
    CHECK_EDGES("buyer,seller\nu1,u2\nu2,u3\n", "", "!no column is src");
    CHECK_EDGES("src,dst,bought\na,b,1\n", "", "!no column is known to be the time");
    CHECK_EDGES("src,dst,timestamp,date\na,b,1,2\n", "", "!\"timestamp\" and \"date\" could each be time");
    CHECK_EDGES("src,dst,start\na,b,1\n", "", "!a start without an end");
    CHECK_EDGES("src,dst,time,start,end\na,b,1,2,3\n", "", "!a time beside a start");
    CHECK_EDGES("1,2\n1,2,3\n1,2,3\n", "", "!e.csv:1: the row has 2 fields");
    CHECK_EDGES("%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n", "", "!Matrix Market");
}

TEST(a_row_that_starts_with_a_hash_is_never_dropped_in_silence)
{
    const char *const texts[] = {"src,dst,time\na,b,1\n#c,d,1\n", "#c,d,1\na,b,1\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        CHECK_EDGES(texts[i], "", "!set marked_rows");
        CHECK_EDGES(texts[i], "marked_rows: skip", "edges 1");
        CHECK_EDGES(texts[i], "marked_rows: read", "edges 2");
    }
    CHECK_EDGES("#my edge list\na b 1\n# c d 1\n", "", "edges 1");
}
