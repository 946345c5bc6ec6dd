<?xml version="1.0"?>
<opencv_storage>
<c type_id="opencv-haar-classifier"><size>12 10</size><stages>
<_><trees>
<_><_><feature><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects></feature><threshold>0</threshold><left_val>-1</left_val><right_val>0.5</right_val></_></_>
</trees><stage_threshold>0</stage_threshold>
<parent>-1</parent><next>-1</next></_>
<_><trees>
<_><_><feature><rects><_>5 1 4 3 -1.</_><_>5 1 2 3 2.</_></rects><tilted>1</tilted></feature><threshold>0.01</threshold><left_val>-1</left_val><right_node>1</right_node></_><_><feature><rects><_>0 0 4 10 -1.</_><_>2 0 2 10 2.</_></rects></feature><threshold>0.02</threshold><left_val>-1</left_val><right_val>0.5</right_val></_></_>
</trees><stage_threshold>0</stage_threshold>
<parent>0</parent><next>2</next></_>
<_><trees>
<_><_><feature><rects><_>2 2 8 8 -1</_><_>2 2 4 4 2</_><_>6 6 4 4 2</_></rects></feature><threshold>0</threshold><left_val>-1</left_val><right_val>0.5</right_val></_></_>
</trees><stage_threshold>0</stage_threshold>
<parent>0</parent><next>-1</next></_>
</stages></c>
</opencv_storage>
